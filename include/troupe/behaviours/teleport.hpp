#pragma once

#include <troupe/core/describe.hpp>
#include <troupe/ext/drawable.hpp>

#include <optional>
#include <string>

namespace troupe {

/// To the floor, the rig and the controller, in that order.
struct Teleported {
    Actor floor{};
    /// The spot below the head, in the world's space.
    glm::vec3 position{0};

    static void describe(MessageType<Teleported>& type);
};

/// On a controller under an `XrRig`. Pushing the stick forward draws an arc, and letting it go
/// moves the rig, in the input phase, so that the head is over the arc's end. That must be on a
/// floor: an actor with the tag that `Rays` finds, that is visible or solid, and that slopes by 45
/// degrees at most. Losing focus, tracking or the controller cancels it, and so does a pause.
class Teleport : public Behaviour {
public:
    std::string tag = "floor";
    /// How far the arc can go, in metres, to a floor at the height of the hand.
    float range = 8;

    static void describe(BehaviourType<Teleport>& type);

    [[nodiscard]] bool aiming() const { return aimed_in_.has_value(); }

    void start() override;
    void update(float dt) override;
    void stop() override;

private:
    void check(Findings& findings) const;
    void aim();
    void go();
    void draw(const glm::mat4& world, DrawList& list) const;

    /// The step in which it last aimed.
    std::optional<std::uint64_t> aimed_in_;
    /// Null where the arc ends on no floor.
    Actor floor_;
    glm::vec3 end_{0};
    /// How far along the arc that is.
    float flight_ = 0;
    ext::Drawable arc_;
};

}  // namespace troupe

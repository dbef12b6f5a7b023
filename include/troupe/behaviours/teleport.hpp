#pragma once

#include <troupe/core/describe.hpp>
#include <troupe/ext/drawable.hpp>

#include <optional>
#include <string>

namespace troupe {

/// Sent to the floor, the rig and the controller, in that order.
struct TROUPE_API Teleported {
    Actor floor{};
    /// The spot below the head, in the world's space.
    glm::vec3 position{0};

    static void describe(MessageType<Teleported>& type);
};

/// Put this on a controller under an `XrRig`. Pushing the stick forward draws an arc. Releasing the
/// stick moves the rig, in the input phase, so that the head is over the arc's end. The arc must
/// end on a floor, which is an actor that has the tag, is found by `Rays`, is visible or solid, and
/// slopes by at most 45 degrees. There must be room to stand there. A pause, or losing focus,
/// tracking or the controller, cancels the teleport.
class TROUPE_API Teleport : public Behaviour {
public:
    std::string tag = "floor";
    /// How far the arc can go, in metres, to a floor at the height of the hand.
    float range = 8;
    /// The view is black on arriving, and clears over this many seconds.
    float fade = 0.25F;

    static void describe(BehaviourType<Teleport>& type);

    [[nodiscard]] bool aiming() const { return aimed_in_.has_value(); }

    void start() override;
    void update(float dt) override;
    void stop() override;

private:
    void check(Findings& findings) const;
    void aim();
    [[nodiscard]] bool has_room() const;
    /// The spot below the head.
    [[nodiscard]] glm::vec3 feet() const;
    void go();
    void draw(const glm::mat4& world, DrawList& list) const;

    /// The last step in which the player was aiming.
    std::optional<std::uint64_t> aimed_in_;
    /// Null if the arc does not end on a floor.
    Actor floor_;
    glm::vec3 end_{0};
    /// How far along the arc `end_` is.
    float flight_ = 0;
    ext::Drawable arc_;
};

}  // namespace troupe

#pragma once

#include <troupe/core/describe.hpp>
#include <troupe/ext/drawable.hpp>
#include <troupe/spatial/rays.hpp>

#include <optional>

namespace troupe {

struct InputButton;
struct XrButton;

/// Sent to the target and then to the pointer, when the ray moves onto the target and when it
/// leaves.
struct TROUPE_API Hovered {
    Actor target{};
    Actor pointer{};
    bool hovering = true;

    static void describe(MessageType<Hovered>& type);
};

/// Sent to the target and then to the pointer, when the button is released on the same target on
/// which it was pressed.
struct TROUPE_API Clicked {
    Actor target{};
    Actor pointer{};
    /// In the world's space.
    glm::vec3 point{0};

    static void describe(MessageType<Clicked>& type);
};

/// Points at the first visible thing that `Rays` finds along its actor's -Z.
///
/// With an `XrController`, the pointer is drawn as a rod and clicks with the trigger. It is
/// inactive while the hand is untracked or holds something. With a `Camera`, the pointer is the
/// mouse: it points through the cursor and clicks with the left button. With neither, it only
/// hovers, like a gaze.
class TROUPE_API Pointer : public Behaviour {
public:
    /// In metres.
    float length = 10;

    static void describe(BehaviourType<Pointer>& type);

    /// Null while the pointer points at nothing.
    [[nodiscard]] Actor target() const { return target_; }
    /// Where it points now. Empty while it is inactive.
    [[nodiscard]] std::optional<Ray> ray() const;
    /// The first visible thing along a ray that is not the player's own.
    [[nodiscard]] std::optional<RayHit> first_hit(const Ray& ray) const;

    void start() override;
    void update(float dt) override;
    void stop() override;

private:
    void trigger(const XrButton& change);
    void mouse(const InputButton& change);
    void press(bool pressed, bool cancelled);
    std::optional<RayHit> aim();
    void hover(Actor target);
    void draw(const glm::mat4& world, glm::vec4 color, DrawList& list) const;

    [[nodiscard]] bool is_mouse() const;
    [[nodiscard]] bool rests() const;
    /// The distance to the panel that has taken the ray, if one has.
    [[nodiscard]] std::optional<float> panel_distance() const;

    Actor target_;
    Actor pressed_on_;
    /// The distance to the target. Empty if there is no target.
    std::optional<float> distance_;
    Ticket listener_;
    ext::Drawable rod_;
};

}  // namespace troupe

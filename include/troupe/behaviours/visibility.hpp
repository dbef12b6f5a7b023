#pragma once

#include <troupe/core/describe.hpp>
#include <troupe/ext/appearance_source.hpp>

#include <optional>

namespace troupe {

/// Hides an actor with `Visibility` if it is shown, and shows it if it is hidden.
struct TROUPE_API ToggleVisibility {
    static void describe(MessageType<ToggleVisibility>& type);
};

/// Shows or hides a subtree. The nearest `visible`, from an actor itself upward, decides, so a
/// child can show itself inside a hidden group. Hiding an actor only stops it from being drawn.
class TROUPE_API Visibility : public Behaviour {
public:
    static void describe(BehaviourType<Visibility>& type);

    /// This actor's own value. If empty, the value is inherited.
    [[nodiscard]] std::optional<bool> visible() const { return visible_; }
    void set_visible(std::optional<bool> visible);

    /// The inherited value. `Spatial` gives it for any actor.
    [[nodiscard]] bool shown() const { return appearance_.inherited().visible; }

private:
    void attach() { appearance_.attach(*this); }
    void toggle(const ToggleVisibility& /*message*/) { set_visible(!shown()); }

    ext::AppearanceSource appearance_;
    std::optional<bool> visible_;
};

}  // namespace troupe

#pragma once

#include <troupe/core/describe.hpp>
#include <troupe/ext/drawable.hpp>

namespace troupe::visuals {

/// Outlines the meshes of its actor and of all below it. The outline shows faintly through whatever
/// hides them. Like a `Visual`, it ignores `enabled`.
class TROUPE_API Highlight : public Behaviour {
public:
    static constexpr Color default_color{1, 0.8F, 0.15F};

    /// A hand that hovers, and a `Procedure`, use this colour too.
    Color color = default_color;
    bool shown = true;

    static void describe(BehaviourType<Highlight>& type);

    /// Outlines any actor for one frame, in the colour of its own `Highlight` or else in `color`.
    /// Call it from a `DrawCallback`.
    static void add(Actor actor, Color color, const ext::Drawable& caller, DrawList& list);

    void start() override;
    void stop() override;

private:
    ext::Drawable outline_;
};

}  // namespace troupe::visuals

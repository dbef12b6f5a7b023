#pragma once

#include <troupe/core/color.hpp>
#include <troupe/core/describe.hpp>
#include <troupe/ext/drawable.hpp>

namespace troupe {

/// Lights the world from its actor; a directional light or a spot shines along -Z. `enabled`
/// switches it, and visibility does not. A world with no `Light` at all is lit from the view.
class Light : public Behaviour {
public:
    LightKind kind = LightKind::directional;
    Color color{};
    /// At 1, a surface that faces it shows its full colour. For a point or a spot that is at one
    /// metre, and it falls with the square of the distance.
    float intensity = 1;
    /// A spot's whole opening.
    float cone_degrees = 60;
    /// The share of that opening over which the light fades out.
    float cone_softness = 0.2F;
    /// Where a point or a spot has faded to nothing; 0 for never.
    float range = 0;
    /// The oldest enabled directional light that has it casts shadows. Other lights cast none.
    bool shadows = true;

    static void describe(BehaviourType<Light>& type);

    void start() override;
    void stop() override;

private:
    ext::Drawable drawable_;
};

}  // namespace troupe

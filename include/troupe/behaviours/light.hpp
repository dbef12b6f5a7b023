#pragma once

#include <troupe/core/color.hpp>
#include <troupe/core/compiler.hpp>
#include <troupe/core/describe.hpp>
#include <troupe/ext/drawable.hpp>

namespace troupe {

/// Lights the world from its actor. A directional light or a spot shines along -Z. `enabled`
/// switches a light on and off, but visibility does not. A world with no `Light` at all is lit from
/// the view.
class TROUPE_API Light : public Behaviour {
public:
    LightKind kind = LightKind::directional;
    Color color{};
    /// At 1, a surface that faces the light shows its full colour. For a point or a spot this holds
    /// at one metre, and the light falls off with the square of the distance.
    float intensity = 1;
    /// The full opening angle of a spot.
    float cone_degrees = 60;
    /// The fraction of that angle over which the light fades out.
    float cone_softness = 0.2F;
    /// The distance at which a point or a spot has faded to nothing, or 0 for no limit.
    float range = 0;
    /// Of directional lights, only the oldest enabled one with this flag casts shadows. Points and
    /// spots cast them only if `Visuals::lamp_shadows` is above 0.
    bool shadows = true;

    static void describe(BehaviourType<Light>& type);

    void start() override;
    void stop() override;

private:
    ext::Drawable drawable_;
};

}  // namespace troupe

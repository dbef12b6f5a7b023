#include <troupe/behaviours/light.hpp>

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/visuals/visuals.hpp>

namespace troupe {

void Light::describe(BehaviourType<Light>& type) {
    type.name("Light")
        .doc("Lights the world from its actor, along -Z or, for a point light, in all directions.")
        .needs<Hierarchy>()
        .needs<Visuals>()
        .property("kind", &Light::kind)
        .property("color", &Light::color)
        .property("intensity", &Light::intensity,
                  {.doc = "At 1, a surface facing the light shows its full colour (at 1 m from a "
                          "point or spot light)",
                   .min = 0})
        .property("cone_degrees", &Light::cone_degrees,
                  {.doc = "The full angle of a spot light's cone", .min = 0, .max = 180})
        .property("cone_softness", &Light::cone_softness,
                  {.doc = "The fraction of the cone's angle over which the light fades out",
                   .min = 0,
                   .max = 1})
        .property("range", &Light::range,
                  {.doc = "Metres at which a point or spot light fades to nothing; 0 for no limit",
                   .min = 0})
        .property("shadows", &Light::shadows,
                  {.doc = "Whether it casts shadows. One directional light can, and as many others "
                          "as `@visuals` has `lamp_shadows`"});
    type.gizmo({.shape = Gizmo::Shape::arrow, .when = "kind=directional"})
        .gizmo({.shape = Gizmo::Shape::sphere, .radius = "range", .when = "kind=point"})
        .gizmo({.shape = Gizmo::Shape::cone,
                .length = "range",
                .angle = "cone_degrees",
                .when = "kind=spot"});
}

void Light::start() {
    drawable_.show(*this, [this](const glm::mat4& pose, DrawList& list) {
        list.lights.push_back({.kind = kind,
                               .color = ext::linear(color) * (enabled ? intensity : 0),
                               .position = pose[3],
                               .direction = -ext::rigid(pose)[2],
                               .cone_degrees = cone_degrees,
                               .cone_softness = cone_softness,
                               .range = range,
                               .shadows = shadows});
    });
}

void Light::stop() {
    drawable_.withdraw();
}

}  // namespace troupe

#include <troupe/behaviours/light.hpp>

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/visuals/visuals.hpp>

namespace troupe {

void Light::describe(BehaviourType<Light>& type) {
    type.name("Light")
        .doc("Lights the world from its actor, along -Z or all round.")
        .needs<Hierarchy>()
        .needs<Visuals>()
        .property("kind", &Light::kind)
        .property("color", &Light::color, {.replicated = true})
        .property("intensity", &Light::intensity,
                  {.doc = "1 shows a facing surface's full colour; for a lamp, at 1 m",
                   .min = 0,
                   .replicated = true})
        .property("cone_degrees", &Light::cone_degrees,
                  {.doc = "A spot's whole opening", .min = 0, .max = 180})
        .property("cone_softness", &Light::cone_softness,
                  {.doc = "The share of the opening over which it fades out", .min = 0, .max = 1})
        .property("range", &Light::range,
                  {.doc = "Where a point or a spot has faded to nothing; 0 for never", .min = 0})
        .property("shadows", &Light::shadows, {.doc = "For one directional light"});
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

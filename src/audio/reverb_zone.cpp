#include <troupe/behaviours/reverb_zone.hpp>

#include <troupe/audio/audio.hpp>
#include <troupe/behaviours/hierarchy.hpp>

namespace troupe::audio {

void ReverbZone::describe(BehaviourType<ReverbZone>& type) {
    type.name("ReverbZone")
        .doc("A box in which the listener hears spatial sounds echo.")
        .needs<Hierarchy>()
        .needs<Audio>()
        .property("size", &ReverbZone::size,
                  {.doc = "Full extents, before the actor's scale", .min = 0})
        .uniform("size")
        .property("margin", &ReverbZone::margin,
                  {.doc = "How far outside the box the echo fades away, in metres", .min = 0})
        .property("seconds", &ReverbZone::seconds,
                  {.doc = "How long an echo takes to die away", .min = 0.1, .max = 20})
        .property("volume", &ReverbZone::volume,
                  {.doc = "How loud the echo is", .min = 0, .max = 1})
        .property("damping", &ReverbZone::damping,
                  {.doc = "From 0 for hard walls to 1 for soft ones", .min = 0, .max = 1});
    type.gizmo({.shape = Gizmo::Shape::box, .size = "size"});
}

void ReverbZone::start() {
    world().subsystem<Audio>().enrol_zone(actor());
}

}  // namespace troupe::audio

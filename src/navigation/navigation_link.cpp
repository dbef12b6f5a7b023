#include <troupe/behaviours/navigation_link.hpp>

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/navigation/navigation.hpp>

namespace troupe::navigation {

void NavigationLink::describe(BehaviourType<NavigationLink>& type) {
    type.name("NavigationLink")
        .doc("A way for navigators that is not ground, such as a jump or a ladder.")
        .needs<Hierarchy>()
        .needs<Navigation>()
        .property("to", &NavigationLink::to, {.doc = "The far end, in the actor's space"})
        .property("both_ways", &NavigationLink::both_ways,
                  {.doc = "Whether it also leads from the far end to the actor"})
        .property("arc", &NavigationLink::arc,
                  {.doc = "How far the middle of the crossing rises, in metres",
                   .min = -1000,
                   .max = 1000});
    type.gizmo({.shape = Gizmo::Shape::points, .offset = "to"});
}

void NavigationLink::start() {
    world().subsystem<Navigation>().enrol_link(actor());
}

}  // namespace troupe::navigation

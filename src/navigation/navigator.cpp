#include <troupe/behaviours/navigator.hpp>

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/ext/interfaces.hpp>
#include <troupe/navigation/navigation.hpp>

#include <cmath>

namespace troupe::navigation {

void GoTo::describe(MessageType<GoTo>& type) {
    type.name("GoTo")
        .doc("Sends a Navigator to a point, and clears its target.")
        .field("position", &GoTo::position, {.doc = "In the world's space"});
}

void StopGoing::describe(MessageType<StopGoing>& type) {
    type.name("StopGoing").doc("Stops a Navigator, and clears its target.");
}

void Unreachable::describe(MessageType<Unreachable>& type) {
    type.name("Unreachable")
        .doc("A Navigator has no way to its goal. It goes as near as it can, and waits for a way.")
        .field("reason", &Unreachable::reason);
}

void LinkEntered::describe(MessageType<LinkEntered>& type) {
    type.name("LinkEntered")
        .doc("A Navigator has begun to cross a NavigationLink.")
        .field("link", &LinkEntered::link);
}

void Waypoint::describe(StructType<Waypoint>& type) {
    type.name("Waypoint")
        .field("position", &Waypoint::position)
        .field("by_link", &Waypoint::by_link)
        .field("link", &Waypoint::link)
        .field("arc", &Waypoint::arc);
}

void Course::describe(StructType<Course>& type) {
    type.name("NavigatorCourse")
        .field("path", &Course::path)
        .field("goal", &Course::goal)
        .field("target", &Course::target)
        .field("mesh", &Course::mesh)
        .field("seconds_since_plan", &Course::seconds_since_plan)
        .field("strayed", &Course::strayed)
        .field("unreachable", &Course::unreachable)
        .field("arrived", &Course::arrived)
        .field("seconds_held_up", &Course::seconds_held_up)
        .field("seconds_blocked", &Course::seconds_blocked)
        .field("blocked", &Course::blocked)
        .field("put_at", &Course::put_at)
        .field("heights", &Course::heights)
        .field("link_start", &Course::link_start)
        .field("link_metres", &Course::link_metres);
}

void Navigator::describe(BehaviourType<Navigator>& type) {
    type.name("Navigator")
        .doc(
            "Walks its actor to a point or after another actor, round obstacles and other "
            "navigators.")
        .needs<Hierarchy>()
        .needs<Navigation>()
        .property("target", &Navigator::target, {.doc = "The actor to follow, if any"})
        .property("speed", &Navigator::speed, {.doc = "Metres per second", .min = 0})
        .property("acceleration", &Navigator::acceleration,
                  {.doc = "Metres per second squared", .min = 0.01})
        .property("radius", &Navigator::radius,
                  {.doc = "How far it keeps from walls, ledges and others", .min = 0, .max = 100})
        .property("distance", &Navigator::distance,
                  {.doc = "How far from its goal it stops, in metres", .min = 0})
        .property(
            "degrees_per_second", &Navigator::degrees_per_second,
            {.doc = "How fast it turns its -Z the way that it goes; 0 for no turning", .min = 0})
        .state("destination", &Navigator::destination_,
               {.doc = "The point from GoTo, until it has arrived there"})
        .state("velocity", &Navigator::velocity_, {.doc = "Level, in metres per second"})
        .state("course", &Navigator::course_, {.doc = "Its path, and how far it has come"})
        .handles<&Navigator::go_to>()
        .handles<&Navigator::halt>()
        .sends<Arrived, Unreachable, TargetLost, LinkEntered>();
    ext::provides<ext::CrowdMember>(type);
    ext::provides<ext::NeedsTime>(type);
    type.gizmo({.shape = Gizmo::Shape::circle, .radius = "radius"});
}

float Navigator::full_radius() const {
    const auto* legs = ext::find<ext::GroundWalker>(actor());
    return std::fmax(radius, legs != nullptr && legs->is_walking() ? legs->body_radius() : 0);
}

void Navigator::start() {
    world().subsystem<Navigation>().enrol_navigator(actor());
}

void Navigator::stop() {
    world().subsystem<Navigation>().owners_changed_ = true;
}

void Navigator::go_to(const GoTo& message) {
    // A point that is sent in every step is a goal that moves, and is not planned for anew.
    if (!destination_ || target) {
        course_.goal.reset();
        course_.arrived = false;
    }
    if (destination_ != message.position) {
        course_.unreachable = course_.blocked = false;
    }
    if (course_.goal && glm::distance(*course_.goal, message.position) > 1) {
        course_.goal.reset();
    }
    target = course_.target = {};
    destination_ = message.position;
}

void Navigator::halt(const StopGoing& /*message*/) {
    target = {};
    destination_.reset();
    course_.unreachable = course_.blocked = false;
}

}  // namespace troupe::navigation

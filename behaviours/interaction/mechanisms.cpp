#include <troupe/behaviours/mechanisms.hpp>

#include "grabbing.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/roles.hpp>
#include <troupe/ext/sharing.hpp>
#include <troupe/spatial/spatial.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::interaction {
namespace {

const Vibrate detent_buzz{.seconds = 0.02F, .amplitude = 0.4F};
const Vibrate stop_buzz{.seconds = 0.06F, .amplitude = 0.8F};

/// In metres from the axis. A hand within the first distance turns a mechanism by twisting, and a
/// hand beyond the second by going round.
constexpr float twisting_arm = 0.03F;
constexpr float circling_arm = 0.06F;

std::optional<std::vector<std::string>> mark_names(World& /*world*/, Actor actor) {
    std::optional<std::vector<std::string>> names;
    for (const Mechanism* mechanism : mechanisms_of(actor)) {
        names = names.value_or(std::vector<std::string>{});
        for (const auto& [name, value] : mechanism->marks) {
            names->push_back(name);
        }
    }
    return names;
}

/// From -180 to 180 degrees.
float twist_about(glm::vec3 axis, glm::quat turn) {
    const float along = glm::dot(axis, {turn.x, turn.y, turn.z});
    return std::remainder(glm::degrees(2 * std::atan2(along, turn.w)), 360.0F);
}

}  // namespace

void Reached::describe(MessageType<Reached>& type) {
    type.name("Reached")
        .doc("A Turnable or a Slidable has come to one of its marks, or passed it.")
        .field("mark", &Reached::mark, {.names = mark_names});
}

void Mechanism::Touch::describe(StructType<Touch>& type) {
    type.name("MechanismTouch")
        .field("hand", &Touch::hand)
        .field("position", &Touch::position)
        .field("rotation", &Touch::rotation)
        .field("point", &Touch::point);
}

template <class T>
void Mechanism::describe_mechanism(BehaviourType<T>& type, const char* value, const char* doc) {
    type.template needs<Grabbable>()
        .property("axis", &T::axis, {.doc = "In the actor's space"})
        .property("min", &T::min, {.doc = "The lower end stop, if there is one"})
        .property("max", &T::max, {.doc = "The upper end stop, if there is one"})
        .property("detent", &T::detent,
                  {.doc = "Above 0, each multiple of this buzzes, and letting go takes the nearest",
                   .min = 0})
        .property("marks", &T::marks,
                  {.doc = "The values at which Reached is sent, by name",
                   .names = mark_names,
                   .declares = true})
        .property(value, &T::value, &T::set_value, {.doc = doc, .published = true})
        .state("rest", &T::rest_, {.replicated = true})
        .state("placed", &T::placed_)
        .state("excess", &T::excess_)
        .state("reached", &T::reached_)
        .state("touches", &T::touches_)
        .template checks<&T::check>()
        .template sends<Reached>();
    ext::set_authority(type, meta::Authority::everywhere);
}

void Mechanism::check(Findings& findings) const {
    if (!std::isnormal(glm::length(axis))) {
        findings.error(R"(an "axis" needs a direction, such as [0, 1, 0])", "axis");
    }
    if (min && max && *min > *max) {
        findings.error(R"("min" must not be above "max")", "min");
        return;
    }
    for (const auto& [name, at] : marks) {
        if (within_stops(at) != at) {
            findings.warn("the mark \"" + name + "\" is beyond an end stop", "marks");
        }
    }
}

void Mechanism::start() {
    running_ = true;
    world().subsystem<Grabbing>().enrol(*this);
    if (restored()) {
        return;
    }
    placed_ = pose();
    rest_ = rest_.value_or(placed_);
    value_ = within_stops(value_);
    report(value_, true);
    place();
}

void Mechanism::update(float /*dt*/) {
    if (!ext::is_replica(world(), actor())) {
        move_to(value_);
    }
}

void Mechanism::stop() {
    running_ = false;
    world().subsystem<Grabbing>().enrol(*this);
}

void Mechanism::set_value(float value) {
    if (!std::isfinite(value)) {
        throw Error{"an angle or an offset must be finite"};
    }
    const ext::Arrival arrival = ext::arrival(world());
    if (!running_) {
        value_ = value;
    } else if (arrival == ext::Arrival::local) {
        excess_ = 0;
        move_to(value);
    } else if (ext::is_replica(world(), actor())) {
        // The host sends the pose too. While this client's hand moves it, the host only lags.
        report(std::exchange(value_, value), arrival == ext::Arrival::catching_up);
    }
}

glm::vec3 Mechanism::unit_axis() const {
    return std::isnormal(glm::length(axis)) ? glm::normalize(axis) : glm::vec3{0, 1, 0};
}

glm::mat3 Mechanism::parent_axes() const {
    return world().subsystem<Spatial>().world_matrix(actor().parent());
}

float Mechanism::within_stops(float value) const {
    return std::min(std::max(value, min.value_or(value)), max.value_or(INFINITY));
}

void Mechanism::follow_hands(std::vector<Touch> touches) {
    const std::vector<Touch> before = std::exchange(touches_, std::move(touches));
    if (touches_.empty()) {
        excess_ = 0;
        if (!before.empty() && enabled && detent > 0) {
            const float nearest = within_stops(std::round(value_ / detent) * detent);
            move_to(std::ranges::min({nearest, min.value_or(nearest), max.value_or(nearest)}, {},
                                     [this](float each) { return std::abs(each - value_); }));
        }
        return;
    }
    float change = 0;
    for (const Touch& touch : touches_) {
        if (const auto last = std::ranges::find(before, touch.hand, &Touch::hand);
            last != before.end() && rest_) {
            change += change_by(*last, touch) / static_cast<float>(touches_.size());
        }
    }
    if (enabled && std::isnormal(change)) {
        const float wanted = value_ + excess_ + change;
        move_to(wanted);
        excess_ = std::clamp(wanted - value_, -margins_.of_stops, margins_.of_stops);
    }
}

bool Mechanism::follow_remote_pose() {
    placed_ = pose();
    if (!rest_ || ext::is_replica(world(), actor())) {
        return true;
    }
    const float sent = measure();
    move_to(enabled ? sent : value_);
    return enabled || std::abs(sent - value_) <= margins_.of_marks;
}

void Mechanism::move_to(float value) {
    const float from = std::exchange(value_, within_stops(value));
    place();
    if (from != value_) {
        report(from, false);
    }
}

void Mechanism::place() {
    if (!rest_) {
        rest_ = pose();
    } else if (pose() != placed_) {
        take_as_rest();
    }
    write_pose();
    placed_ = pose();
}

void Mechanism::report(float from, bool quietly) {
    const float range = max.value_or(INFINITY) - min.value_or(-INFINITY);
    const float margin = std::min(margins_.of_marks, std::abs(range) / 20);
    const std::vector<float> before = reached_;
    const auto comes_to = [&](std::optional<float> at) {
        const bool comes = at && *at >= std::min(from, value_) - (margin / 4) &&
                           *at <= std::max(from, value_) + (margin / 4) &&
                           std::ranges::count(before, *at) == 0;
        if (comes) {
            reached_.push_back(*at);
        }
        return comes && !quietly;
    };
    std::multimap<float, std::string> passed;
    for (const auto& [name, at] : marks) {
        if (comes_to(at)) {
            passed.emplace(std::abs(at - from), name);
        }
    }
    const float notches = detent > 0 ? value_ / detent : 0;
    const bool clicks = detent > 0 && (comes_to(std::round(notches) * detent) ||
                                       comes_to(std::floor(notches) * detent) ||
                                       comes_to(std::ceil(notches) * detent));
    const bool stops = comes_to(min) || comes_to(max);
    std::erase_if(reached_, [&](float at) { return std::abs(at - value_) > margin; });

    if (!touches_.empty() && (stops || clicks || !passed.empty())) {
        actor().send(stops ? stop_buzz : detent_buzz);
    }
    // The host follows a client's hand, and so comes to the same marks.
    const ext::CauseScope cause{ext::is_replicated(world(), actor()) ? ext::Cause::host
                                                                     : ext::running_cause()};
    for (const auto& [distance, name] : passed) {
        actor().send(Reached{name});
    }
}

Turnable::Turnable() : Mechanism{{.of_marks = 2, .of_stops = 90}} {}

void Turnable::describe(BehaviourType<Turnable>& type) {
    type.name("Turnable").doc("A valve, a dial, a lever or a door: hands turn it about an axis.");
    describe_mechanism(type, "angle", "In degrees, for any number of turns");
    type.gizmo(
        {.shape = Gizmo::Shape::arc, .axis = "axis", .min = "min", .max = "max", .value = "angle"});
}

glm::vec4 Turnable::pose() const {
    const glm::quat rotation = actor().get<Hierarchy>()->rotation();
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

glm::quat Turnable::rest() const {
    const glm::vec4 rest = rest_.value_or(pose());
    return glm::normalize(glm::quat{rest.w, rest.x, rest.y, rest.z});
}

void Turnable::write_pose() {
    Hierarchy& place = *actor().get<Hierarchy>();
    const glm::quat turn = glm::angleAxis(glm::radians(std::fmod(angle(), 720.0F)), unit_axis());
    if (const glm::quat rotation = rest() * turn; rotation != place.rotation()) {
        place.set_rotation(rotation);
    }
}

float Turnable::measure() const {
    const glm::quat turn = glm::conjugate(rest()) * actor().get<Hierarchy>()->rotation();
    return angle() + std::remainder(twist_about(unit_axis(), turn) - angle(), 360.0F);
}

float Turnable::change_by(const Touch& from, const Touch& to) const {
    const glm::vec3 about = rest() * unit_axis();
    const auto arm_of = [&](const Touch& touch) {
        const glm::vec3 arm = touch.position - actor().get<Hierarchy>()->position();
        return arm - (about * glm::dot(arm, about));
    };
    const glm::vec3 before = arm_of(from);
    const glm::vec3 after = arm_of(to);
    const float round =
        std::atan2(glm::dot(glm::cross(before, after), about), glm::dot(before, after));
    const float arm =
        std::min({glm::length(glm::cross(to.point, unit_axis())),
                  glm::length(parent_axes() * before), glm::length(parent_axes() * after)});
    return glm::mix(twist_about(about, to.rotation * glm::conjugate(from.rotation)),
                    glm::degrees(round), glm::smoothstep(twisting_arm, circling_arm, arm));
}

Slidable::Slidable() : Mechanism{{.of_marks = 0.005F, .of_stops = 1}} {}

void Slidable::describe(BehaviourType<Slidable>& type) {
    type.name("Slidable").doc("A drawer, a bolt or a slider: hands move it along an axis.");
    describe_mechanism(type, "offset", "In metres, regardless of any scale");
    type.gizmo({.shape = Gizmo::Shape::track,
                .axis = "axis",
                .min = "min",
                .max = "max",
                .value = "offset"});
}

glm::vec4 Slidable::pose() const {
    return {actor().get<Hierarchy>()->position(), 0};
}

glm::vec3 Slidable::metre() const {
    const glm::vec3 way = actor().get<Hierarchy>()->rotation() * unit_axis();
    const float length = glm::length(parent_axes() * way);
    // Rounding in a turning parent's matrix must not make a still actor move.
    return std::isnormal(length) && std::abs(length - 1) > 1e-5F ? way / length : way;
}

float Slidable::metres_in(glm::vec3 move) const {
    return glm::dot(parent_axes() * move, parent_axes() * metre());
}

void Slidable::write_pose() {
    Hierarchy& place = *actor().get<Hierarchy>();
    if (const glm::vec3 position = glm::vec3{rest_.value_or(pose())} + (metre() * offset());
        position != place.position()) {
        place.set_position(position);
    }
}

// Writing "position.y" leaves the other coordinates with the offset still in them.
void Slidable::take_as_rest() {
    rest_ = glm::mix(pose(), rest_.value_or(placed_), glm::equal(pose(), placed_));
}

float Slidable::measure() const {
    return metres_in(pose() - rest_.value_or(pose()));
}

float Slidable::change_by(const Touch& from, const Touch& to) const {
    return metres_in(to.position - from.position);
}

}  // namespace troupe::interaction

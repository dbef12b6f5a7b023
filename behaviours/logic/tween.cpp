#include "elapsed.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/tween.hpp>
#include <troupe/core/error.hpp>

#include <glm/ext/quaternion_common.hpp>
#include <glm/ext/quaternion_geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {
namespace {

double eased(Tween::Ease ease, double t) {
    switch (ease) {
    case Tween::Ease::in:
        return t * t;
    case Tween::Ease::out:
        return t * (2 - t);
    case Tween::Ease::in_out:
        return t * t * (3 - 2 * t);
    default:
        return t;
    }
}

/// A colour may be stored as its "#rrggbb" string.
Value::Floats components(const Value& value) {
    if (const auto* floats = std::get_if<Value::Floats>(&value.data())) {
        return *floats;
    }
    const auto color = value.as<Color>();
    return {{color.r, color.g, color.b}, 3};
}

bool is_number(const Value& value) {
    return std::holds_alternative<float>(value.data()) ||
           std::holds_alternative<double>(value.data()) ||
           std::holds_alternative<std::int64_t>(value.data());
}

bool can_mix(const Value& value) {
    const auto* text = std::get_if<std::string>(&value.data());
    return is_number(value) || std::holds_alternative<Value::Floats>(value.data()) ||
           (text != nullptr && text->starts_with('#'));
}

/// Whether a rotation is written as [pitch, yaw, roll], and not as a quaternion.
bool is_in_degrees(const Value& rotation) {
    const auto* floats = std::get_if<Value::Floats>(&rotation.data());
    const auto* items = std::get_if<Value::List>(&rotation.data());
    return floats != nullptr ? floats->size == 3 : items != nullptr && items->size() == 3;
}

/// Chooses among equivalent angles: the one from -180 to 180, unless another lies between 0 and
/// `end`.
float angle_toward(float angle, float end) {
    constexpr float rounding = 1e-2F;
    const float other = angle + std::copysign(360.0F, end);
    const bool opposed = std::abs(angle) > rounding && (angle < 0) != (end < 0);
    return opposed && std::abs(other) <= std::max(std::abs(end), 180.0F) + rounding ? other : angle;
}

/// A rotation's Euler angles in degrees, chosen as the start of a tween to `end`.
glm::vec3 degrees_toward(glm::quat rotation, glm::vec3 end) {
    const glm::dmat3 axes = glm::mat3_cast(glm::normalize(glm::dquat{rotation}));
    const double level = std::hypot(axes[2].x, axes[2].z);
    // Looking straight up or down, yaw and roll turn about one axis, so the turn is treated as yaw.
    const bool upright = level > 1e-4;
    const glm::vec3 first = glm::degrees(
        glm::dvec3{std::atan2(-axes[2].y, level),
                   upright ? std::atan2(axes[2].x, axes[2].z) : std::atan2(-axes[0].z, axes[0].x),
                   upright ? std::atan2(axes[0].y, axes[1].y) : 0});
    // A pitch past 90 degrees equals a pitch short of 90, with half a turn on the other two axes.
    const glm::vec3 second{180 - first.x, first.y + 180, first.z + 180};
    const auto toward = [end](glm::vec3 angles) {
        for (int axis = 0; axis < 3; ++axis) {
            angles[axis] = angle_toward(std::remainder(angles[axis], 360.0F), end[axis]);
        }
        return angles;
    };
    const auto distance = [end](glm::vec3 angles) {
        return std::abs(angles.x - end.x) + std::abs(angles.y - end.y) + std::abs(angles.z - end.z);
    };
    return distance(toward(second)) < distance(toward(first)) ? toward(second) : toward(first);
}

}  // namespace

void PlayTween::describe(MessageType<PlayTween>& type) {
    type.name("PlayTween")
        .doc("Plays a tween from its beginning.")
        .field("reverse", &PlayTween::reverse,
               {.doc = "Plays the tween backward from its current position"});
}

void TweenFinished::describe(MessageType<TweenFinished>& type) {
    type.name("TweenFinished").doc("A tween that does not repeat has come to its end.");
}

void Tween::describe(BehaviourType<Tween>& type) {
    type.name("Tween")
        .doc(
            "Animates a property (a number, vector, colour or rotation) smoothly to another value.")
        .needs<Hierarchy>()
        .property("property", &Tween::property, &Tween::set_property,
                  {.doc = R"(Such as "position" or "Light.intensity")"})
        .property(
            "from", &Tween::from, &Tween::set_from,
            {.doc = "The start value; if null, the property's value when the tween first plays"})
        .property(
            "to", &Tween::to, &Tween::set_to,
            {.doc = "The end value. Angles are not wrapped, so 0 to 360 degrees is a full turn"})
        .property("seconds", &Tween::seconds,
                  {.doc = "The time to go from `from` to `to`", .min = 0})
        .property("ease", &Tween::ease,
                  {.doc = "Where the tween slows: at the start (`in`), the end (`out`) or both"})
        .property("repeat", &Tween::repeat,
                  {.doc = "Whether the tween stops, restarts or reverses at its end"})
        .property("playing", &Tween::playing, {.doc = "If false, the tween waits for PlayTween"})
        .state("progress", &Tween::progress_,
               {.doc = "How far the tween has got in its current direction, from 0 to 1"})
        .state("reversed", &Tween::reversed_, {.doc = "Whether the tween is playing backward"})
        .handles<&Tween::play>()
        .checks<&Tween::check>()
        .sends<TweenFinished>();
}

void Tween::set_property(std::string property) {
    if (!being_restored() && !property.empty()) {
        static_cast<void>(actor().value(property));
    }
    property_ = std::move(property);
}

bool Tween::turns() const {
    return property_ == "rotation" || property_.ends_with(".rotation");
}

void Tween::require_values() const {
    if (property_.empty() || to_.is_null() ||
        (from_.is_null() && actor().value(property_).is_null())) {
        throw Error{
            R"(a Tween needs "property" and "to", and "from" if the property has no value)"};
    }
}

/// A tween that is not playing yet may be given its values later.
void Tween::check(Findings& /*findings*/) const {
    if (playing && enabled) {
        require_values();
    }
}

// Converts a value by writing it and reading it back, so that a scale of 2 becomes three numbers.
Value Tween::as_property(const Value& value) const {
    if (value.is_null() || being_restored()) {
        return value;
    }
    if (property_.empty()) {
        throw Error{R"(a Tween needs a "property")"};
    }
    const Value before = actor().value(property_);
    if (is_number(before) && property_.find('.') != std::string::npos) {
        // A behaviour may act on a trial write: a health of 0 sends Died.
        return std::holds_alternative<std::int64_t>(before.data()) ? Value{value.as<std::int64_t>()}
                                                                   : Value{value.as<double>()};
    }
    actor().set(property_, value);
    Value converted = actor().value(property_);
    actor().set(property_, before);
    if (!can_mix(converted)) {
        throw Error{property_ + " is not a number, a vector or a colour, so it cannot be tweened"};
    }
    return turns() && is_in_degrees(value) ? Value{value.as<glm::vec3>()} : converted;
}

void Tween::play(const PlayTween& play) {
    const double place = reversed_ ? 1 - progress_ : progress_;
    progress_ = play.reverse ? 1 - place : 0;
    reversed_ = play.reverse;
    playing = true;
}

void Tween::update(float dt) {
    if (!playing) {
        return;
    }
    require_values();
    if (from_.is_null()) {
        from_ = actor().value(property_);
        if (turns() && is_in_degrees(to_)) {
            from_ = degrees_toward(from_.as<glm::quat>(), to_.as<glm::vec3>());
        }
    }
    progress_ += seconds > 0 ? dt / seconds : 1;
    const bool at_end = has_reached(progress_, 1);
    const double share = at_end ? 1 : progress_;
    actor().set(property_, between(eased(ease, reversed_ ? 1 - share : share)));
    if (at_end && repeat == Repeat::once) {
        progress_ = 1;
        playing = false;
        actor().send(TweenFinished{});
    } else if (at_end) {
        progress_ = std::clamp(progress_ - 1, 0.0, 1.0);
        reversed_ = reversed_ != (repeat == Repeat::bounce);
    }
}

Value Tween::between(double share) const {
    if (share <= 0 || share >= 1) {
        return share <= 0 ? from_ : to_;
    }
    if (is_number(to_)) {
        const double mixed = std::lerp(from_.as<double>(), to_.as<double>(), share);
        return std::holds_alternative<std::int64_t>(to_.data()) ? std::round(mixed) : mixed;
    }
    const auto part = static_cast<float>(share);
    if (turns() && !(is_in_degrees(from_) && is_in_degrees(to_))) {
        return glm::slerp(from_.as<glm::quat>(), to_.as<glm::quat>(), part);
    }
    Value::Floats mixed = components(from_);
    const Value::Floats end = components(to_);
    for (std::size_t index = 0; index < mixed.size; ++index) {
        mixed.items.at(index) = std::lerp(mixed.items.at(index), end.items.at(index), part);
    }
    Value value;
    value.data() = mixed;
    return value;
}

}  // namespace troupe

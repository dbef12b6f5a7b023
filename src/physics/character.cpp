#include "characters.hpp"
#include "ranges.hpp"

#include <troupe/behaviours/teleport.hpp>
#include <troupe/behaviours/xr_rig.hpp>
#include <troupe/core/world.hpp>
#include <troupe/xr/xr.hpp>

namespace troupe {
namespace {

using detail::Setting;
using physics::heaviest;
using physics::require;

constexpr float smallest = 0.02F;
constexpr float largest = 100;
constexpr float steepest = 85;
/// From the eyes to the top of the head.
constexpr float brow = 0.1F;

void enrol(const Character& character, bool joins) {
    physics::Simulation& simulation = physics::Simulation::of(character);
    simulation.write([&simulation, actor = character.actor(), joins] {
        simulation.extension<physics::Characters>().enrol(actor, joins);
    });
}

}  // namespace

void Jump::describe(MessageType<Jump>& type) {
    type.name("Jump").doc("Makes a Character jump, if it is on the ground.");
}

void Character::describe(BehaviourType<Character>& type) {
    type.name("Character")
        .doc("An upright capsule that goes as far as shapes allow wherever its actor is moved.")
        .needs<Hierarchy>()
        .needs<Physics>();
    add(type, Setting<&CharacterSettings::radius>{}, "radius", {.doc = "In metres"});
    add(type, Setting<&CharacterSettings::height>{}, "height",
        {.doc = "From end to end, in metres"});
    add(type, Setting<&CharacterSettings::offset>{}, "offset",
        {.doc = "Of its feet from its actor, along the world's axes"});
    add(type, Setting<&CharacterSettings::step_height>{}, "step_height",
        {.doc = "The highest ledge that it walks up", .min = 0, .max = largest});
    add(type, Setting<&CharacterSettings::slope_degrees>{}, "slope_degrees",
        {.doc = "The steepest slope that it stands on", .min = 0, .max = steepest});
    add(type, Setting<&CharacterSettings::jump_speed>{}, "jump_speed",
        {.doc = "In metres per second", .min = 0, .max = largest});
    add(type, Setting<&CharacterSettings::push_mass>{}, "push_mass",
        {.doc = "The heaviest body that it pushes, in kilograms", .min = 0});
    add(type, Setting<&CharacterSettings::layer>{}, "layer", {.doc = "Any name"});
    add(type, Setting<&CharacterSettings::mask>{}, "mask",
        {.doc = "The layers that it meets; null for all"});
    type.state("grounded", &Character::grounded_,
               {.doc = "It stands on something", .published = true})
        .state("ground", &Character::ground_, {.doc = "What that is"})
        .state("feet", &Character::feet_)
        .state("rise", &Character::rise_, {.doc = "Its speed upward"})
        .state("foothold", &Character::foothold_)
        .state("on_ground", &Character::on_ground_)
        .state("takeoff", &Character::takeoff_)
        .state("passing", &Character::passing_)
        .handles<&Character::jump>()
        .handles<&Character::teleported>()
        .wraps<&Character::set_property>();
}

void Character::set_settings(CharacterSettings settings) {
    require(settings.radius, smallest, largest, "a radius");
    require(settings.height, smallest, largest, "a height");
    require(settings.step_height, 0, largest, "a step's height");
    require(settings.slope_degrees, 0, steepest, "a slope");
    require(settings.jump_speed, 0, largest, "a jump's speed");
    require(settings.push_mass, 0, heaviest, "a mass");
    if (!physics::within(settings.offset, largest)) {
        throw Error{"a character's feet must be within 100 m of its actor"};
    }
    keep(std::move(settings));
}

void Character::teleport(glm::vec3 position) {
    actor().get<Hierarchy>()->set_world_position(position);
    leap();
}

void Character::start() {
    enrol(*this, true);
}

void Character::stop() {
    enrol(*this, false);
}

void Character::jump(const Jump& /*message*/) {
    if (grounded_) {
        rise_ = settings().jump_speed;
    }
}

/// A floor gets this message too, and so may anything by a wire.
void Character::teleported(const Teleported& message) {
    if (message.floor != actor() && physics::is_within(sender(), actor())) {
        leap();
    }
}

void Character::set_property(Set& message, Next<Set> next) {
    next(message);
    if (actor() &&
        (message.property == "position" || message.property.ends_with("Hierarchy.position"))) {
        leap();
    }
}

void Character::leap() {
    feet_ = wished_feet();
    rise_ = 0;
    grounded_ = false;
    ground_ = {};
    takeoff_.reset();
}

glm::vec3 Character::wished_feet() const {
    const glm::mat4 pose = actor().get<Hierarchy>()->world_matrix();
    glm::vec3 feet = pose[3];
    if (!actor().has<XrRig>()) {
        return feet + settings().offset;
    }
    const Xr& xr = world().subsystem<Xr>();
    // An `XrHead` stays where it was last tracked.
    std::optional<glm::vec3> head = xr.viewer_motion().position;
    for (const Actor child : head ? std::vector<Actor>{} : actor().children()) {
        if (child.has<XrHead>()) {
            head = child.get<Hierarchy>()->position();
        }
    }
    const glm::vec3 eyes = pose * glm::vec4{head.value_or(glm::vec3{0}), 1};
    if (xr.tracking_reference() == TrackingReference::local) {
        feet.y -= settings().height - brow;
    }
    return glm::vec3{eyes.x, feet.y, eyes.z} + settings().offset;
}

}  // namespace troupe

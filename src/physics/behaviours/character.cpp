#include "controllers/characters.hpp"
#include "simulation/ranges.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/teleport.hpp>
#include <troupe/behaviours/xr_rig.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/actors.hpp>
#include <troupe/ext/fields.hpp>
#include <troupe/ext/functions.hpp>
#include <troupe/ext/interfaces.hpp>
#include <troupe/ext/roles.hpp>
#include <troupe/xr/xr.hpp>

namespace troupe {
namespace {

using ext::Setting;
using physics::heaviest;
using physics::require;

constexpr float smallest = 0.02F;
constexpr float largest = 100;
constexpr float fastest = physics::fastest_character;
constexpr float steepest_slope = 85;
/// From the eyes to the top of the head.
constexpr float brow = 0.1F;

void enrol(const Character& character, bool joins) {
    physics::Simulation& simulation = physics::Simulation::of(character);
    simulation.write([&simulation, actor = character.actor(), joins] {
        simulation.characters().enrol(actor, joins);
    });
}

}  // namespace

void Jump::describe(MessageType<Jump>& type) {
    type.name("Jump").doc("Makes a Character jump, if it is on the ground.");
}

void Launch::describe(MessageType<Launch>& type) {
    type.name("Launch")
        .doc("Replaces a Character's velocity, on the ground or in the air.")
        .field(
            "velocity", &Launch::velocity,
            {.doc = "Metres per second, along the world's axes", .min = -fastest, .max = fastest});
}

void Character::describe(BehaviourType<Character>& type) {
    type.name("Character")
        .doc(
            "A character controller: an upright capsule that lets its actor move only as far as "
            "the shapes in the way allow.")
        .needs<Hierarchy>()
        .needs<Physics>();
    add(type, Setting<&CharacterSettings::radius>{}, "radius", {.doc = "In metres"});
    add(type, Setting<&CharacterSettings::height>{}, "height",
        {.doc = "The capsule's full height, in metres"});
    add(type, Setting<&CharacterSettings::offset>{}, "offset",
        {.doc = "The offset of the feet from the actor, along the world's axes"});
    add(type, Setting<&CharacterSettings::step_height>{}, "step_height",
        {.doc = "The highest ledge that the character can walk up, in metres",
         .min = 0,
         .max = largest});
    add(type, Setting<&CharacterSettings::slope_degrees>{}, "slope_degrees",
        {.doc = "The steepest slope that the character can stand on",
         .min = 0,
         .max = steepest_slope});
    add(type, Setting<&CharacterSettings::jump_speed>{}, "jump_speed",
        {.doc = "In metres per second", .min = 0, .max = largest});
    add(type, Setting<&CharacterSettings::push_mass>{}, "push_mass",
        {.doc = "The heaviest body that the character can push, in kilograms", .min = 0});
    add(type, Setting<&CharacterSettings::layer>{}, "layer",
        {.doc = "The collision layer, which can have any name"});
    add(type, Setting<&CharacterSettings::mask>{}, "mask",
        {.doc = "The layers that the character collides with; null for all"});
    add(type, Setting<&CharacterSettings::braking>{}, "braking",
        {.doc = "How fast it stops sliding after a launch, in metres per second squared",
         .min = 0});
    type.property("velocity", &Character::velocity, &Character::set_velocity,
                  {.doc = "Metres per second along the world's axes, not counting walking",
                   .published = true,
                   .replicated = false})
        .state("grounded", &Character::grounded_,
               {.doc = "Whether the character is standing on something", .published = true})
        .state("ground", &Character::ground_, {.doc = "The actor that the character stands on"})
        .state("feet", &Character::feet_)
        .state("rise", &Character::rise_, {.doc = "The upward speed, in metres per second"})
        .state("drift", &Character::drift_)
        .state("carry", &Character::carry_)
        .state("ground_turn", &Character::ground_turn_)
        .state("foothold", &Character::foothold_)
        .state("on_ground", &Character::on_ground_)
        .state("takeoff", &Character::takeoff_)
        .state("passing", &Character::passing_)
        .handles<&Character::jump>()
        .handles<&Character::launch>()
        .handles<&Character::teleported>()
        .wraps<&Character::set_property>();
    ext::set_authority(type, meta::Authority::controller);
    ext::provides<ext::GroundWalker>(type);
    ext::provides<ext::NeedsTime>(type);
    ext::expose<&Character::teleport>(type, "teleport(position)", "Moves the character at once");
    type.gizmo({.shape = Gizmo::Shape::capsule,
                .radius = "radius",
                .length = "height",
                .offset = "offset"});
}

void Character::set_settings(CharacterSettings settings) {
    require(settings.radius, smallest, largest, "a radius");
    require(settings.height, smallest, largest, "a height");
    require(settings.step_height, 0, largest, "a step's height");
    require(settings.slope_degrees, 0, steepest_slope, "a slope");
    require(settings.jump_speed, 0, largest, "a jump's speed");
    require(settings.push_mass, 0, heaviest, "a mass");
    require(settings.braking, 0, heaviest, "braking");
    if (!physics::within(settings.offset, largest)) {
        throw Error{"a character's feet must be within 100 m of its actor"};
    }
    keep(std::move(settings));
}

void Character::teleport(glm::vec3 position) {
    actor().get<Hierarchy>()->set_world_position(position);
    leap();
}

glm::vec3 Character::velocity() const {
    return glm::clamp(drift_ + glm::vec3{0, rise_, 0} + carry_.value_or(glm::vec3{0}), -fastest,
                      fastest);
}

void Character::set_velocity(glm::vec3 velocity) {
    if (!physics::within(velocity, fastest)) {
        throw Error{"a character's velocity must be within 100 m/s along each axis"};
    }
    drift_ = velocity - carry_.value_or(glm::vec3{0});
    rise_ = std::exchange(drift_.y, 0);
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

/// Throwing would disable the character for the sender's mistake.
void Character::launch(const Launch& message) {
    try {
        set_velocity(message.velocity);
    } catch (const Error& error) {
        world().log(Severity::error, actor().path() + ": Launch is ignored, since " + error.what());
    }
}

/// The floor also gets this message, and a wire may deliver it to any actor.
void Character::teleported(const Teleported& message) {
    if (message.floor != actor() && ext::is_within(sender(), actor())) {
        leap();
    }
}

void Character::set_property(Set& message, Next<Set> next) {
    next(message);
    if (actor() &&
        (message.property == "position" ||
         message.property.ends_with(ext::description_of<Hierarchy>().name + ".position"))) {
        leap();
    }
}

void Character::leap() {
    feet_ = wished_feet();
    rise_ = 0;
    drift_ = glm::vec3{0};
    carry_.reset();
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

#include <troupe/behaviours/particles.hpp>

#include "emitters.hpp"

#include <troupe/assets/assets.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/roles.hpp>
#include <troupe/ext/worlds.hpp>
#include <troupe/particles/particles.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {

void add_particles(Registry& registry) {
    registry.add<particles::Particles>();
}

}  // namespace troupe

namespace troupe::particles {
namespace {

constexpr float longest_life = 600;

void describe_motion(BehaviourType<Particles>& type) {
    type.property("seconds", &Particles::seconds,
                  {.doc = "The longest life", .min = 0.001, .max = longest_life})
        .property("speed", &Particles::speed, {.doc = "At birth, in metres per second"})
        .property("direction", &Particles::direction,
                  {.doc = "The way that particles leave, in the actor's space"})
        .property(
            "spread_degrees", &Particles::spread_degrees,
            {.doc = "The full angle about `direction`; 360 is every way", .min = 0, .max = 360})
        .property("shape", &Particles::shape, {.doc = "The space within which particles are born"})
        .property("shape_size", &Particles::shape_size,
                  {.doc = "The shape's full extents, before the actor's scale", .min = 0})
        .uniform("shape_size")
        .property("gravity", &Particles::gravity,
                  {.doc = "In metres per second squared, along the world's axes"})
        .property(
            "drag", &Particles::drag,
            {.doc = "At 1, a particle loses 63% of its speed each second", .min = 0, .max = 100})
        .property(
            "variation", &Particles::variation,
            {.doc = "The fraction by which speeds, sizes and lives differ", .min = 0, .max = 1})
        .property("space", &Particles::space,
                  {.doc = "Whether particles stay behind, or move with the actor"});
}

void describe_style(BehaviourType<Particles>& type) {
    type.property("size", &Particles::size, {.doc = "A particle's width, in metres", .min = 0})
        .property("scales", &Particles::scales, {.doc = "Multiply the size over a life", .min = 0})
        .property("colors", &Particles::colors, {.doc = "The colours over a life"})
        .property("opacities", &Particles::opacities,
                  {.doc = "The opacities over a life", .min = 0, .max = 1})
        .property("texture", &Particles::texture, &Particles::set_texture,
                  {.doc = "A picture; with none, a particle is a soft dot"})
        .property("frames", &Particles::frames,
                  {.doc = "The columns and rows of a flip-book, played once over a life",
                   .min = 1,
                   .max = 256})
        .property("additive", &Particles::additive,
                  {.doc = "Adds light, as fire does, and hides nothing"})
        .property(
            "softness", &Particles::softness,
            {.doc = "Fades a particle within this many widths of a surface behind it", .min = 0})
        .property("stretch", &Particles::stretch,
                  {.doc = "Lengthens a particle by its movement in this many seconds", .min = 0})
        .property("spin_degrees", &Particles::spin_degrees,
                  {.doc = "If not 0, a particle starts at any angle and turns by up to this much"});
}

}  // namespace

void Emit::describe(MessageType<Emit>& type) {
    type.name("Emit")
        .doc("Makes the actor's Particles give off a burst.")
        .field("count", &Emit::count,
               {.doc = "How many particles", .min = 0, .max = most_particles});
}

void Particles::describe(BehaviourType<Particles>& type) {
    type.name("Particles")
        .doc("Gives off sparks, smoke and the like, which are drawn but are not actors.")
        .needs<Hierarchy>()
        .needs<Assets>()
        .needs<Emitters>()
        .phase(Phase::late)
        .property("rate", &Particles::rate,
                  {.doc = "Particles per second", .min = 0, .max = most_particles})
        .property("burst", &Particles::burst,
                  {.doc = "How many are given off when the actor starts",
                   .min = 0,
                   .max = most_particles})
        .property("prewarm", &Particles::prewarm,
                  {.doc = "Starts as if it had been running for a whole life"});
    describe_motion(type);
    describe_style(type);
    type.state("running_for", &Particles::running_for_)
        .state("emitted", &Particles::emitted, &Particles::set_emitted,
               {.doc = "How many particles `Emit` has asked for", .replicated = true})
        .handles<&Particles::emit>();
    ext::set_authority(type, meta::Authority::everywhere);
}

void Particles::set_texture(const AssetPath& file) {
    texture_ = file.path.empty() ? nullptr : world().subsystem<Assets>().texture(file);
    texture_file_ = file;
}

void Particles::start() {
    trail_ = std::make_shared<Trail>(*this);
    world().subsystem<Emitters>().add(trail_);
    if (!restored()) {
        running_for_ = prewarm ? seconds : 0;
    }
    const double past = enabled ? std::fmin(std::fmax(running_for_, 0), longest_life) : 0;
    for (std::int64_t ago = std::llround(past * world().steps_per_second()); ago > 0; --ago) {
        trail_->add_steady(ago - 1);
    }
    give_off(std::exchange(early_, 0) + (restored() || !enabled ? 0 : burst));
}

void Particles::update(float dt) {
    // Particles move by the world's time, so any that were born in a pause would pile up.
    if (ext::is_paused_step(world())) {
        return;
    }
    trail_->follow();
    trail_->add_steady(0);
    running_for_ = rate > 0 ? std::min(running_for_ + dt, seconds + dt) : 0;
}

void Particles::stop() {
    trail_->detach();
}

void Particles::emit(const Emit& message) {
    emitted_.add(world(), message.count);
    give_off(message.count);
}

void Particles::set_emitted(std::uint64_t total) {
    give_off(emitted_.take(world(), total));
}

void Particles::give_off(std::uint64_t count) {
    if (!trail_) {
        early_ += count;
    } else if (count > 0) {
        trail_->add_burst(
            static_cast<std::uint32_t>(std::min<std::uint64_t>(count, most_particles)));
    }
}

}  // namespace troupe::particles

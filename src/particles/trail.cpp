#include "trail.hpp"

#include <troupe/core/world.hpp>
#include <troupe/spatial/spatial.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::particles {
namespace {

/// Bursts during a pause never age, so their number needs a limit too.
constexpr std::size_t most_births = 65536;
/// An emitter that moves this many metres more than twice its last move has been teleported, and
/// leaves no particles along the way.
constexpr float longest_lurch = 1.5F;

/// An empty list becomes `otherwise`, and one that is too long to draw is sampled evenly.
template <class From, class Convert>
auto keys_of(const std::vector<From>& list, const From& otherwise, const Convert& convert) {
    const std::size_t count = std::clamp<std::size_t>(list.size(), 1, ParticleLook::most_keys);
    std::vector<decltype(convert(otherwise))> keys;
    for (std::size_t key = 0; key < count; ++key) {
        const std::size_t index = count == 1 ? 0 : key * (list.size() - 1) / (count - 1);
        keys.push_back(convert(list.empty() ? otherwise : list[index]));
    }
    return keys;
}

}  // namespace

Trail::Trail(const Particles& emitter) : emitter_{&emitter} {
    follow();
    travel_ = glm::vec3{0};
    last_stride_ = INFINITY;
}

void Trail::follow() {
    const Spatial& spatial = emitter_->world().subsystem<Spatial>();
    const glm::mat4 before = std::exchange(pose_, spatial.world_matrix(emitter_->actor()));
    travel_ = pose_[3] - before[3];
    const float stride = glm::length(travel_);
    if (stride > (2 * std::exchange(last_stride_, stride)) + longest_lurch) {
        travel_ = glm::vec3{0};
    }
    visible_ = spatial.appearance(emitter_->actor()).visible;
}

/// The number and the seed follow from the step's number, so they are the same after a save.
void Trail::add_steady(std::int64_t steps_ago) {
    const World& world = emitter_->world();
    const double rate = world.steps_per_second();
    const double step = std::round(world.time() * rate) - static_cast<double>(steps_ago);
    // Emitters of the same low rate must not all give off a particle in the same step.
    const double phase = Random{emitter_->actor().id()}.uniform();
    const auto total_by = [&](double end) {
        return std::floor((emitter_->rate * end / rate) + phase);
    };
    if (const double count = total_by(step) - total_by(step - 1); count > 0) {
        add({.count = static_cast<std::uint32_t>(std::fmin(count, most_particles)),
             .time = world.time() - (static_cast<double>(steps_ago) / rate),
             .span = static_cast<float>(1 / rate),
             .travel = travel_},
            static_cast<std::uint64_t>(static_cast<std::int64_t>(step)));
    }
}

void Trail::add_burst(std::uint32_t count) {
    // The step's steady particles still start from where the emitter was a step ago.
    const glm::mat4 before = pose_;
    const std::pair motion{travel_, last_stride_};
    follow();
    add({.count = count, .time = emitter_->world().time()}, ~bursts_++);
    std::tie(travel_, last_stride_) = motion;
    pose_ = emitter_->rate > 0 && emitter_->space == ParticleSpace::world ? before : pose_;
}

void Trail::add(Birth birth, std::uint64_t salt) {
    birth.motion = static_cast<const ParticleMotion&>(*emitter_);
    birth.seed = Random{emitter_->actor().id()}() ^ salt;
    birth.pose = pose_;
    birth.step = emitter_->world().steps();
    births_.push_back(birth);
    ++births_ever_;
    count_ += birth.count;
    has_been_local_ = has_been_local_ || birth.motion.space == ParticleSpace::local;
    while (count_ > most_particles || births_.size() > most_births) {
        drop_oldest();
    }
}

void Trail::drop_oldest() {
    count_ -= births_.front().count;
    births_.pop_front();
}

void Trail::detach() {
    look_has_changed_ = update_look();
    emitter_ = nullptr;
}

bool Trail::update_look() {
    if (emitter_ == nullptr) {
        return std::exchange(look_has_changed_, false);
    }
    const ParticleStyle& style = *emitter_;
    if (style_ == style && look_.variation == emitter_->variation &&
        look_.texture == emitter_->texture_) {
        return false;
    }
    style_ = style;
    look_ = {
        .colors = keys_of(style.colors, Color{}, ext::linear),
        .opacities = keys_of(style.opacities, 1.0F, [](float each) { return each; }),
        .sizes = keys_of(style.scales, 1.0F, [&style](float scale) { return scale * style.size; }),
        .variation = emitter_->variation,
        .texture = emitter_->texture_,
        .frames = style.frames,
        .additive = style.additive,
        .softness = style.softness,
        .stretch = style.stretch,
        .spin_degrees = style.spin_degrees};
    return true;
}

bool Trail::lives_on(double time) {
    while (!births_.empty() && !(time < births_.front().last_death())) {
        drop_oldest();
    }
    return emitter_ != nullptr || !births_.empty();
}

std::size_t Trail::expected_count() const {
    const float steady = emitter_ == nullptr ? 0 : emitter_->rate * emitter_->seconds;
    return std::max(count_,
                    static_cast<std::size_t>(std::fmin(std::fmax(steady, 0), most_particles)));
}

DrawEmitter Trail::drawn(const ext::Drawable& frame) const {
    if (emitter_ == nullptr) {
        return {has_been_local_ ? ext::rigid(pose_) : glm::mat4{1}, visible_};
    }
    const Actor actor = emitter_->actor();
    return {has_been_local_ ? ext::rigid(frame.drawn(actor)) : glm::mat4{1},
            emitter_->world().subsystem<Spatial>().appearance(actor).visible};
}

}  // namespace troupe::particles

#include "trail.hpp"

#include <troupe/core/world.hpp>
#include <troupe/spatial/spatial.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::particles {
namespace {

/// Bursts during a pause never age, so their number needs a limit.
constexpr std::size_t most_cohorts = 65536;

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
}

void Trail::follow() {
    World& world = emitter_->world();
    const Spatial& spatial = world.subsystem<Spatial>();
    const glm::mat4 before = std::exchange(pose_, spatial.world_matrix(emitter_->actor()));
    travel_ = pose_[3] - before[3];
    visible_ = spatial.appearance(emitter_->actor()).visible;
    // A frame may lie up to a step behind the world.
    const double earliest_frame = world.time() - (1 / world.steps_per_second());
    while (!cohorts_.empty() &&
           (cohorts_.front().has_died_by(earliest_frame) || cohorts_.size() > most_cohorts)) {
        cohorts_.pop_front();
    }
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
    const glm::vec3 travel = travel_;
    follow();
    add({.count = count, .time = emitter_->world().time()}, ~bursts_++);
    travel_ = travel;
    pose_ = emitter_->rate > 0 && emitter_->space == ParticleSpace::world ? before : pose_;
}

void Trail::add(Cohort::Birth birth, std::uint64_t salt) {
    birth.motion = static_cast<const ParticleMotion&>(*emitter_);
    birth.seed = Random{emitter_->actor().id()}() ^ salt;
    birth.pose = pose_;
    cohorts_.emplace_back(birth);
}

void Trail::detach() {
    take_style();
    emitter_ = nullptr;
}

void Trail::take_style() {
    const ParticleStyle& style = *emitter_;
    if (style_ != style) {
        style_ = style;
        look_ = {.colors = keys_of(style.colors, Color{}, ext::linear),
                 .opacities = keys_of(style.opacities, 1.0F, [](float each) { return each; }),
                 .sizes = keys_of(style.scales, 1.0F,
                                  [&style](float scale) { return scale * style.size; }),
                 .frames = style.frames,
                 .additive = style.additive,
                 .softness = style.softness,
                 .stretch = style.stretch,
                 .spin_degrees = style.spin_degrees};
    }
    look_.variation = emitter_->variation;
    look_.texture = emitter_->texture_;
}

bool Trail::is_over(double time) const {
    return emitter_ == nullptr && std::ranges::all_of(cohorts_, [time](const Cohort& cohort) {
               return cohort.has_died_by(time);
           });
}

std::size_t Trail::begin_frame(double time, const ext::Drawable& frame) {
    std::size_t count = 0;
    for (const Cohort& cohort : cohorts_) {
        count += cohort.has_died_by(time) ? 0 : cohort.count();
    }
    if (count == 0 || emitter_ == nullptr) {
        drawn_pose_ = count == 0 ? drawn_pose_ : ext::rigid(pose_);
        return visible_ ? count : 0;
    }
    take_style();
    drawn_pose_ = ext::rigid(frame.drawn(emitter_->actor()));
    return emitter_->world().subsystem<Spatial>().appearance(emitter_->actor()).visible ? count : 0;
}

DrawParticle* Trail::draw(double time, DrawParticle* out, const DrawParticle* end) {
    auto first = cohorts_.end();
    for (std::ptrdiff_t room = end - out; first != cohorts_.begin(); --first) {
        const Cohort& earlier = *std::prev(first);
        room -= earlier.has_died_by(time) ? 0 : earlier.count();
        if (room < 0) {
            break;
        }
    }
    for (; first != cohorts_.end(); ++first) {
        out = first->has_died_by(time) ? out : first->draw(time, drawn_pose_, out);
    }
    return out;
}

}  // namespace troupe::particles

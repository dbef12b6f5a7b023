#include "emitters.hpp"

#include <troupe/ext/scenes.hpp>
#include <troupe/visuals/visuals.hpp>

#include <algorithm>

namespace troupe::particles {

void Emitters::describe(SubsystemType<Emitters>& type) {
    type.name("particles").doc("Draws the particles of every `Particles`.").needs<Visuals>();
}

void Emitters::start() {
    drawable_.show(*this, [this](const glm::mat4& /*pose*/, DrawList& list) { draw(list); });
}

void Emitters::add(std::shared_ptr<Trail> trail) {
    write([this, trail = std::move(trail)] {
        entries_.push_back({trail, ext::load_count(world())});
    });
}

void Emitters::phase(Phase phase, float /*dt*/) {
    if (phase == Phase::input) {
        forget_finished();
    }
}

void Emitters::forget_finished() {
    const double earliest_frame = world().time() - (1 / world().steps_per_second());
    std::erase_if(entries_, [earliest_frame, load = ext::load_count(world())](const Entry& entry) {
        return entry.load != load || entry.trail->is_over(earliest_frame);
    });
}

void Emitters::draw(DrawList& list) {
    struct Kind {
        std::vector<Trail*> trails{};
        std::size_t count = 0;
    };
    forget_finished();
    std::vector<Kind> kinds;
    for (const Entry& entry : entries_) {
        if (const std::size_t count = entry.trail->begin_frame(list.seconds, drawable_)) {
            const auto known = std::ranges::find_if(kinds, [&entry](const Kind& kind) {
                return kind.trails.front()->look() == entry.trail->look();
            });
            Kind& kind = known == kinds.end() ? kinds.emplace_back() : *known;
            kind.trails.push_back(entry.trail.get());
            kind.count += count;
        }
    }
    buffers_.resize(kinds.size());
    std::size_t room = most_particles;
    for (std::size_t index = 0; index < kinds.size(); ++index) {
        // Someone may have kept a copy of an earlier list.
        if (buffers_[index].use_count() != 1) {
            buffers_[index] = std::make_shared<std::vector<DrawParticle>>();
        }
        std::vector<DrawParticle>& buffer = *buffers_[index];
        buffer.resize(std::min(kinds[index].count, room));
        DrawParticle* end = buffer.data();
        for (Trail* trail : kinds[index].trails) {
            end = trail->draw(list.seconds, end, buffer.data() + buffer.size());
        }
        buffer.resize(end - buffer.data());
        room -= buffer.size();
        if (!buffer.empty()) {
            list.particles.push_back({kinds[index].trails.front()->look(), buffers_[index]});
        }
    }
}

}  // namespace troupe::particles

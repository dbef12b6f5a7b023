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

/// A frame may lie up to a step behind the world.
double Emitters::earliest_frame() const {
    return world().time() - (1 / world().steps_per_second());
}

void Emitters::forget_finished() {
    const std::uint64_t load = ext::load_count(world());
    std::erase_if(entries_, [load, time = earliest_frame()](const Entry& entry) {
        const bool is_over = entry.load != load || !entry.trail->lives_on(time);
        if (is_over && entry.kind != nullptr) {
            entry.kind->leave(*entry.trail);
        }
        return is_over;
    });
    kinds_.remove_if([](const Kind& kind) { return kind.trails() == 0; });
}

void Emitters::sort_into_kind(Entry& entry) {
    Trail& trail = *entry.trail;
    if (trail.births().empty() && entry.kind == nullptr) {
        return;
    }
    if (!trail.update_look() && entry.kind != nullptr) {
        return;
    }
    const auto alike = std::ranges::find(kinds_, trail.look(), &Kind::look);
    if (entry.kind != nullptr && entry.kind->trails() == 1 && alike == kinds_.end()) {
        // So a colour that is tweened does not make the particles again in every frame.
        entry.kind->set_look(trail.look());
        return;
    }
    if (entry.kind != nullptr) {
        entry.kind->leave(trail);
    }
    entry.kind = alike == kinds_.end() ? &kinds_.emplace_back(trail.look()) : &*alike;
    entry.kind->join(trail);
}

void Emitters::draw(DrawList& list) {
    forget_finished();
    for (Entry& entry : entries_) {
        sort_into_kind(entry);
    }
    // The limit keeps a scene of many large kinds from filling the memory.
    std::size_t slots = 0;
    for (Kind& kind : kinds_) {
        slots += slots < 4 * std::size_t{most_particles}
                     ? kind.draw(drawable_, earliest_frame(), list)
                     : 0;
    }
}

}  // namespace troupe::particles

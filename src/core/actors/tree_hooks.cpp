#include "actors/actor_access.hpp"

namespace troupe::core {

const detail::Directory& directory_of(const Anchor& lane) {
    return lane.lane->actors().directory();
}

Actor actor_in_slot(const Anchor& lane, std::uint32_t slot) {
    return lane.lane->actor_in(slot);
}

Anchor& lane_anchor(const World& world, std::uint32_t number) {
    return Access::engine(world).lanes().at(number).home();
}

void set_space(const Anchor& lane, void* space) {
    lane.lane->actors().directory().space = space;
}

bool is_hidden(const Anchor& lane) {
    return lane.lane->hidden();
}

bool runs_parallel(const Anchor& lane) {
    return lane.lane->mode() == Mode::parallel;
}

void require_own_lane(Actor actor, std::string_view action, std::string_view advice) {
    if (lane_of(actor)->foreign()) {
        refuse_across_lanes(actor, action, advice);
    }
}

std::uint32_t published_parent(const Anchor& lane, std::uint32_t slot) {
    return lane.lane->snapshot().entry(slot).parent;
}

bool few_tagged(const Anchor& lane, std::string_view tag, std::size_t most,
                std::vector<std::uint32_t>& slots) {
    slots.clear();
    if (is_hidden(lane)) {
        const LaneSnapshot::Slots* members = lane.lane->snapshot().tagged(tag);
        if (members != nullptr && members->size() <= most) {
            slots.assign(members->begin(), members->end());
        }
        return members == nullptr || members->size() <= most;
    }
    TagIndex& tags = lane.lane->tags();
    if (tags.most(tag) > most) {
        return false;
    }
    if (running_slice != nullptr) {
        tags.list_members(tag, slots);
        return true;
    }
    for (const Key member : tags.members(tag)) {
        slots.push_back(slot_of(member));
    }
    return true;
}

std::uint32_t updating_slot() {
    const Behaviour* current = running_slice == nullptr ? nullptr : running_slice->progress.current;
    return current == nullptr ? no_slot : Access::bits(*current).slot();
}

void refuse_undeclared_read(std::string_view what) {
    running_slice->refuse(fmt::format("read {}", what), "declare it with Reads::published");
}

void run_jobs(const Anchor& lane, std::uint32_t count,
              const std::function<void(std::uint32_t)>& job) {
    lane.lane->engine().exchange().run_jobs(count, job);
}

unsigned threads_for(const Anchor& lane) {
    return lane.lane->engine().exchange().available_threads();
}

bool is_readable(Actor actor) {
    return visible_table(actor) != nullptr;
}

void add_tree_listener(World& world, TreeListener& listener) {
    Access::engine(world).hooks().tree.push_back(&listener);
}

}  // namespace troupe::core

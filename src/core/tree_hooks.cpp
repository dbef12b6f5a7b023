#include "core/actor_access.hpp"

namespace troupe::detail {

std::span<const Family> families(const Anchor& lane) {
    return lane.lane->actors.families();
}

Actor actor_in_slot(const Anchor& lane, std::uint32_t slot) {
    return lane.lane->actor(lane.lane->actors.record(slot).key);
}

std::uint32_t lane_count(const World& world) {
    return static_cast<std::uint32_t>(Access::engine(world).lanes().size());
}

Anchor& lane_anchor(const World& world, std::uint32_t number) {
    return Access::engine(world).lane(number).home;
}

bool is_hidden(const Anchor& lane) {
    return lane.lane->hidden();
}

bool runs_apart(const Anchor& lane) {
    return lane.lane->mode == Mode::apart;
}

void require_own_lane(Actor actor, std::string_view deed, std::string_view advice) {
    if (lane_of(actor)->foreign()) {
        refuse_across_lanes(actor, deed, advice);
    }
}

std::uint32_t published_parent(const Anchor& lane, std::uint32_t slot) {
    return lane.lane->directory.entry(slot).parent;
}

bool few_tagged(const Anchor& lane, std::string_view tag, std::size_t most,
                std::vector<std::uint32_t>& slots) {
    slots.clear();
    if (is_hidden(lane)) {
        const Directory::Slots* members = lane.lane->directory.tagged(tag);
        if (members != nullptr && members->size() <= most) {
            slots.assign(members->begin(), members->end());
        }
        return members == nullptr || members->size() <= most;
    }
    TagIndex& tags = lane.lane->tags;
    if (tags.most(tag) > most) {
        return false;
    }
    for (const Key member : tags.members(tag)) {
        slots.push_back(slot_of(member));
    }
    return true;
}

bool is_readable(Actor actor) {
    return visible_table(actor) != nullptr;
}

bool is_stepping(const World& world) {
    return Access::engine(world).stepping();
}

void set_tree_hooks(World& world, TreeHooks* hooks) {
    Access::engine(world).tree_hooks = hooks;
}

}  // namespace troupe::detail

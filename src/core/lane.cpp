#include "core/engine.hpp"

#include <deque>
#include <mutex>

namespace troupe::detail {
namespace {

/// Anchors are never freed, so that a handle can outlive its world. That costs 16 bytes a lane.
Anchor& new_anchor(Lane& lane, std::uint32_t number) {
    static std::mutex mutex;
    static auto* const anchors = new std::deque<Anchor>;
    const std::scoped_lock lock{mutex};
    return anchors->emplace_back(Anchor{&lane, number});
}

}  // namespace

Lane::Lane(Engine& owner, std::uint32_t number)
    : engine{owner},
      anchor{new_anchor(*this, number)},
      names{actors, std::uint64_t{number} << serial_bits} {
    for (const Type& type : engine.catalog.types()) {
        pools.emplace_back(type);
    }
}

std::vector<Actor> Lane::children(std::uint32_t parent) {
    std::vector<Actor> living;
    for (std::uint32_t slot = actors.first_child(parent); slot != no_slot;
         slot = actors.families()[slot].next) {
        if (const Record& record = actors.record(slot); record.life == Life::alive) {
            living.push_back(actor(record.key));
        }
    }
    return living;
}

std::uint32_t Lane::parent_slot(Actor parent) {
    if (parent == Actor{}) {
        return no_slot;
    }
    if (!parent.alive()) {
        throw Error{"a dead actor cannot be a parent"};
    }
    const std::uint32_t slot = slot_of(Access::key(parent));
    if (lane_of(parent) != this || actors.record(slot).subsystem) {
        throw Error{parent.path() + " cannot be a parent: it is not in this world's tree"};
    }
    return slot;
}

std::span<const Family> families(const Anchor& lane) {
    return lane.lane->actors.families();
}

std::optional<std::span<const Key>> few_tagged(Anchor& lane, std::string_view tag,
                                               std::size_t most) {
    TagIndex& tags = lane.lane->tags;
    const std::size_t number = tags.number(tag);
    if (tags.most(number) > most) {
        return std::nullopt;
    }
    return tags.members(number);
}

bool is_stepping(const World& world) {
    return Access::engine(world).stepping();
}

Actor actor_in_slot(Anchor& lane, std::uint32_t slot) {
    return lane.lane->actor(lane.lane->actors.record(slot).key);
}

}  // namespace troupe::detail

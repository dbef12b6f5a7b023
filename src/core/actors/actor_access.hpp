#pragma once

// The checks that Actor's methods share.

#include "world/engine.hpp"

#include <fmt/core.h>

namespace troupe::core {

/// Whether the actor is hidden from the `stop` callbacks that `Dormancy::put_away` is running.
inline bool is_hidden_by_unload(Lane& lane, const Record& record) {
    return record.is(Record::dormant) && record.life() == Life::alive &&
           lane.dormancy().unloading();
}

/// The actor's record, or null once its behaviours have stopped and it can no longer be read. The
/// actor's lane must not be hidden.
inline const Record* readable(const Actor& actor) {
    Lane* lane = lane_of(actor);
    const Record* record = lane == nullptr ? nullptr : lane->actors().find(Access::key(actor));
    return record == nullptr || record->life() == Life::ghost || record->life() == Life::away ||
                   is_hidden_by_unload(*lane, *record)
               ? nullptr
               : record;
}

inline bool in_hidden_lane(const Actor& actor) {
    Lane* lane = lane_of(actor);
    return lane != nullptr && lane->hidden();
}

/// The snapshot entry of an actor in a hidden lane. Null if the actor is not in the snapshot.
inline const LaneSnapshot::Entry* published(const Actor& actor) {
    return lane_of(actor)->snapshot().find(Access::key(actor));
}

/// The actor's table, in any lane. Null if the caller cannot read the actor.
inline const Table* visible_table(const Actor& actor) {
    if (in_hidden_lane(actor)) {
        const LaneSnapshot::Entry* entry = published(actor);
        return entry == nullptr ? nullptr : entry->table;
    }
    return readable(actor) == nullptr ? nullptr : &lane_of(actor)->actors().table(slot_of(actor));
}

/// Whether the actor is alive and in the tree of a lane other than the caller's.
inline bool is_foreign(const Actor& actor) {
    Lane* lane = lane_of(actor);
    return lane != nullptr && lane->foreign() && !is_subsystem(Access::key(actor)) && actor.alive();
}

/// Whether the actor is a subsystem's, and the running lanes must stop before it is touched.
inline bool needs_exclusive_lock(const Actor& actor) {
    Lane* lane = lane_of(actor);
    return lane != nullptr && lane->mode() == Mode::parallel && is_subsystem(Access::key(actor));
}

/// Throws if the caller is in parallel work. `change` completes "cannot ... /player".
inline void refuse_in_slice(const Actor& actor, std::string_view change,
                            std::string_view advice = {}) {
    if (running_slice != nullptr) [[unlikely]] {
        running_slice->refuse(fmt::format("{} {}", change, actor.path()), advice);
    }
}

/// Whether the caller is a parallel update, and the actor is another living one in a tree.
inline bool is_beyond_slice(const Actor& actor) {
    return running_slice != nullptr && !running_slice->owns(actor) &&
           !is_subsystem(Access::key(actor)) && actor.alive();
}

inline Lane& lane_to_change(const Actor& actor, std::string_view change, std::string_view advice) {
    if (!actor.alive()) {
        throw Error{
            fmt::format("cannot {} a {} actor", change, actor == Actor{} ? "null" : "dead")};
    }
    if (is_foreign(actor)) {
        refuse_across_lanes(actor, change, advice);
    }
    return *lane_of(actor);
}

/// Like `lane_to_change`, for a change that is not allowed on a subsystem's actor.
inline Lane& lane_to_change_tree(
    const Actor& actor, std::string_view change,
    std::string_view advice = "send it a message whose handler does that") {
    Lane& lane = lane_to_change(actor, change, advice);
    refuse_in_slice(actor, change, advice);
    if (is_subsystem(Access::key(actor))) {
        throw Error{fmt::format("cannot {} {}, which is a subsystem", change, actor.path())};
    }
    return lane;
}

/// The behaviour at an index of a readable actor's table. Null if only the snapshot may be read.
inline Behaviour* reachable(const Actor& actor, const Table& table, int place) {
    Lane& lane = *lane_of(actor);
    if (is_subsystem(Access::key(actor))) {
        return lane.engine().subsystems().started(*table.types.front()).subsystem;
    }
    return lane.hidden() ? nullptr : lane.actors().behaviour(slot_of(actor), place);
}

}  // namespace troupe::core

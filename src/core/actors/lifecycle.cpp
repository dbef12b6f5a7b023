#include "world/engine.hpp"

#include <troupe/core/messages.hpp>

#include <fmt/core.h>

namespace troupe::core {

void Lifecycle::start(Behaviour& behaviour) {
    Access::bits(behaviour).set_stage(Stage::starting);
    if (callbacks_.run(behaviour, "start", {}, [&] { behaviour.start(); })) {
        Access::bits(behaviour).set_stage(Stage::started);
    }
}

void Lifecycle::stop(Behaviour& behaviour) {
    const Stage before = Access::bits(behaviour).stage();
    Access::bits(behaviour).set_stage(Stage::stopped);
    if (before == Stage::started) {
        callbacks_.run(behaviour, "stop", {}, [&] { behaviour.stop(); });
    }
}

void Lifecycle::update(const Type& type, float dt) {
    const BehaviourList& all = lane_.pool(type).admitted();
    if (all.empty()) {
        return;
    }
    const ProfileScope timed{lane_.track(), type.name, "updates"};
    const auto update_all = [&](meta::Segment rest) {
        while (!rest.offsets.empty()) {
            callbacks_.begin_deferral();
            rest = update_some(lane_, type, rest, dt, callbacks_.activity().progress);
            callbacks_.end_deferral();
            settle();
        }
    };
    if (const Stepper& stepper = lane_.engine().stepper(); stepper.in_paused_step()) {
        all.each_segment(0, all.size(), [&](meta::Segment segment) {
            for (const std::uint16_t& offset : segment.offsets) {
                if (stepper.unpaused().contains(
                        detail::behaviour_at(segment.chunk, offset)->actor())) {
                    update_all({segment.chunk, {&offset, 1}});
                }
            }
        });
    } else if (type.description->parallel) {
        lane_.parallel_work().update(type, dt);
    } else {
        all.each_segment(0, all.size(), update_all);
    }
}

meta::Segment update_some(Lane& lane, const Type& type, meta::Segment behaviours, float dt,
                          meta::Progress& progress) {
    std::size_t passed = 0;
    try {
        passed = type.description->update(behaviours, dt, progress);
    } catch (...) {
        passed = 1 + std::ranges::find(behaviours.offsets, Access::offset(*progress.current)) -
                 behaviours.offsets.begin();
        lane.callbacks().fail(*progress.current, "update", {});
    }
    progress.current = nullptr;
    return {behaviours.chunk, behaviours.offsets.subspan(passed)};
}

void Lifecycle::queue_removal(Behaviour& behaviour) {
    removed_.push_back(&behaviour);
    callbacks_.activity().progress.unsettled = true;
}

void Lifecycle::queue_dormancy(Key actor, bool dormant) {
    dormancy_changes_.emplace_back(actor, dormant);
    callbacks_.activity().progress.unsettled = true;
}

void Lifecycle::destroy(Key actor) {
    mark_dead(slot_of(actor));
    destroyed_.push_back(actor);
    callbacks_.activity().progress.unsettled = true;
}

[[TROUPE_INLINE_CALLEES]] void Lifecycle::destroy_and_settle(Key actor) {
    ActorStore& actors = lane_.actors();
    const std::uint32_t slot = slot_of(actor);
    Activity& now = callbacks_.activity();
    if (now.depth != 0 || now.progress.unsettled || actors.table(slot).stops ||
        actors.record(slot).is(Record::linked) || actors.first_child(slot) != no_slot ||
        !lane_.engine().hooks().destroyed.empty()) {
        destroy(actor);
    } else {
        // No callback runs, so nothing needs to be queued.
        const Callbacks::Deferral deferral{callbacks_};
        mark_one_dead(slot);
        free_actor(slot, true);
    }
    settle();
}

void Lifecycle::discard(Key actor) {
    std::vector<std::uint32_t> subtree;
    lane_.actors().walk(slot_of(actor), [&](std::uint32_t slot) {
        subtree.push_back(slot);
        // Cancel the tickets now, while the links between the subtree's listeners still exist.
        lane_.tickets().cancel_all(slot);
    });
    for (const std::uint32_t slot : subtree) {
        if (lane_.actors().record(slot).is(Record::linked)) {
            lane_.actors().record(slot).set(Record::linked, false);
            lane_.links().clear(slot);
        }
    }
    // A behaviour finds its actor by the slot, so none may outlast the slot.
    for (Behaviour*& removed : removed_) {
        if (removed != nullptr && std::ranges::count(subtree, Access::bits(*removed).slot()) > 0) {
            free_removed(removed);
        }
    }
    mark_dead(slot_of(actor));
    for (; !subtree.empty(); subtree.pop_back()) {
        free_actor(subtree.back(), false);
    }
    // A trial world never settles, so dead entries would pile up. The next entry is kept, since it
    // may be starting right now.
    while (unstarted_.size() > next_unstarted_ + 1 &&
           lane_.actors().find_alive(unstarted_.back()) == nullptr) {
        unstarted_.pop_back();
    }
}

void Lifecycle::withdraw(std::uint32_t slot, Life next) {
    Record& record = lane_.actors().record(slot);
    TROUPE_ASSERT(record.life() != Life::alive || living_ > 0);
    living_ -= record.life() == Life::alive ? 1 : 0;
    record.set_life(next);
    for (std::size_t place = lane_.actors().table(slot).size; place-- > 0;) {
        Access::retire(*lane_.actors().behaviour(slot, place));
    }
    lane_.tags().leave(slot);
    lane_.snapshot().touch(slot);
}

void Lifecycle::revive(std::uint32_t slot) {
    lane_.actors().record(slot).set_life(Life::alive);
    ++living_;
    if (const Extras* extras = lane_.actors().find_extras(slot)) {
        lane_.tags().assign(slot, extras->tags);
    }
    lane_.snapshot().touch(slot);
    for (TreeListener* listener : lane_.engine().hooks().tree) {
        listener->created(lane_.number(), {&slot, 1}, lane_.actors().tree_links()[slot].parent);
    }
}

[[TROUPE_INLINE_CALLEES]] void Lifecycle::mark_dead(std::uint32_t top) {
    lane_.actors().walk(top, [this](std::uint32_t slot) {
        if (lane_.actors().record(slot).exists()) {
            mark_one_dead(slot);
        }
    });
}

void Lifecycle::mark_one_dead(std::uint32_t slot) {
    Record& record = lane_.actors().record(slot);
    withdraw(slot, Life::dying);
    lane_.names().leave(slot);
    if (lane_.actors().find_extras(slot) != nullptr) {
        lane_.tickets().cancel_all(slot);
    }
    if (record.is(Record::dormant)) {
        lane_.dormancy().review();
    }
    if (record.is(Record::linked)) {
        record.set(Record::has_own_messages, true);
        lane_.queue().push(EntryKind::death, lane_.actors().key(slot));
    }
}

void Lifecycle::stop_all(std::uint32_t slot) {
    if (lane_.actors().record(slot).is(Record::linked)) [[unlikely]] {
        lane_.links().keep_last_values(slot);
    }
    const Table& table = lane_.actors().table(slot);
    for (std::size_t place = table.stops ? table.size : 0; place-- > 0;) {
        if (table.parts[place].stops) {
            stop(*lane_.actors().behaviour(slot, place));
        }
    }
}

void Lifecycle::reap(Key top) {
    if (lane_.actors().find(top) == nullptr) {
        return;
    }
    Hooks& hooks = lane_.engine().hooks();
    if (lane_.actors().first_child(slot_of(top)) == no_slot && hooks.destroyed.empty()) [[likely]] {
        stop_all(slot_of(top));
        free_actor(slot_of(top), true);
        return;
    }
    reaped_.clear();
    lane_.actors().walk(slot_of(top), [this](std::uint32_t slot) { reaped_.push_back(slot); });
    for (std::size_t index = reaped_.size(); index-- > 0;) {
        if (!hooks.destroyed.empty() &&
            lane_.actors().record(reaped_[index]).is(Record::announced)) {
            hooks.emit(hooks.destroyed, lane_.actor_in(reaped_[index]));
        }
        stop_all(reaped_[index]);
    }
    for (std::size_t index = reaped_.size(); index-- > 0;) {
        free_actor(reaped_[index], true);
    }
}

void Lifecycle::free_removed(Behaviour*& removed) {
    if (Behaviour* behaviour = std::exchange(removed, nullptr)) {
        stop(*behaviour);
        lane_.pool(lane_.engine().catalog().type_of(*behaviour)).destroy(*behaviour);
    }
}

void Lifecycle::strip(std::uint32_t slot) {
    // The table is emptied first, so that a destructor cannot find a behaviour that is already
    // gone.
    const Table& table = lane_.actors().table(slot);
    lane_.actors().record(slot).set_shape(0);
    for (std::size_t place = table.size; place-- > 0;) {
        lane_.pool_at(table.parts[place].type).destroy(*lane_.actors().behaviour(slot, place));
    }
}

void Lifecycle::free_actor(std::uint32_t slot, bool announce) {
    strip(slot);
    lane_.actors().unlink(slot);
    if (!announce || !lane_.actors().record(slot).is(Record::linked)) {
        lane_.actors().release(slot);
        return;
    }
    const Address self = lane_.address(lane_.actors().key(slot));
    if (Tracer* tracer = lane_.engine().tracer()) {
        tracer->note(lane_, tracer->origin(self, self));
    }
    lane_.actors().record(slot).set_life(Life::ghost);
    new (lane_.queue()
             .push(EntryKind::last_word, self.key, self, message_description<Destroyed>())
             .message()) Destroyed{lane_.actor(self.key)};
}

void Lifecycle::start_next() {
    ActorStore& actors = lane_.actors();
    const Key actor = unstarted_[next_unstarted_];
    Record* record = actors.find_alive(actor);
    if (record == nullptr) {
        ++next_unstarted_;
        return;
    }
    const bool is_new = !record->is(Record::announced);
    if (Hooks& hooks = lane_.engine().hooks(); is_new) {
        record->set(Record::announced, true);
        if (!hooks.created.empty()) [[unlikely]] {
            if (record->is(Record::dormant)) {
                queue_dormancy(actor, true);
            }
            // The listener may change anything, so the caller comes back to this actor.
            hooks.emit(hooks.created, lane_.actor(actor), false);
            return;
        }
    }
    const Table& table = actors.table(slot_of(actor));
    for (std::size_t place = 0; place < table.size; ++place) {
        if (is_new && table.parts[place].is_inert()) {
            continue;
        }
        Behaviour& behaviour = *actors.behaviour(slot_of(actor), place);
        if (Access::bits(behaviour).stage() != Stage::waiting) {
            continue;
        }
        if (!table.parts[place].starts) {
            Access::bits(behaviour).set_stage(Stage::started);
            continue;
        }
        const std::size_t ended = removed_.size() + destroyed_.size();
        start(behaviour);
        record = actors.find_alive(actor);
        // Anything that this `start` removed or destroyed must stop before the next behaviour
        // starts.
        if (record == nullptr || record->shape() != table.shape ||
            removed_.size() + destroyed_.size() != ended) {
            return;
        }
    }
    ++next_unstarted_;
}

void Lifecycle::settle_now() {
    ++settlings_;
    const Callbacks::Deferral deferral{callbacks_};
    const Callbacks::Sender nobody{callbacks_, {}};
    if (lane_.mode() != Mode::serial) {
        settle_own();
    }
    // The world may have gone from one lane to several meanwhile.
    if (lane_.mode() == Mode::serial) {
        Engine& engine = lane_.engine();
        for (std::uint32_t number = 0; number < engine.lanes().size();) {
            Lifecycle& other = engine.lanes().at(number++).lifecycle();
            if (other.has_work()) {
                other.settle_own();
                number = 0;
            }
        }
        for (Lane& lane : engine.lanes()) {
            lane.lifecycle().chain_ = {};
        }
    }
    chain_ = {};
    callbacks_.activity().progress.unsettled = false;
}

bool Lifecycle::is_runaway_spawn(Key actor) {
    if (serial_of(actor) > chain_.end) {
        chain_.end = lane_.composer().last_serial();
        ++chain_.generation;
        if (chain_.generation == 1 || chain_.generation == LoopGuard::long_chain) {
            chain_.limit = chain_.generation == 1 ? lane_.engine().options().limits.actors_per_file
                                                  : lane_.engine().options().limits.deliveries;
            chain_.ceiling = lane_.composer().last_serial() + chain_.limit;
        }
    }
    return chain_.cut || (chain_.generation > 1 && lane_.composer().last_serial() > chain_.ceiling);
}

void Lifecycle::settle_own() {
    std::size_t next_removed = 0;
    std::size_t next_destroyed = 0;
    std::size_t next_change = 0;
    while (true) {
        if (next_removed < removed_.size()) {
            free_removed(removed_[next_removed++]);
        } else if (next_change < dormancy_changes_.size()) {
            const auto [changed, dormant] = dormancy_changes_[next_change++];
            Hooks& hooks = lane_.engine().hooks();
            hooks.emit(hooks.dormancy, lane_.actor(changed), dormant);
        } else if (next_destroyed < destroyed_.size()) {
            reap(destroyed_[next_destroyed++]);
        } else if (next_unstarted_ == unstarted_.size() || !starts_) {
            break;
        } else if (const Key actor = unstarted_[next_unstarted_]; !is_runaway_spawn(actor)) {
            start_next();
        } else if (++next_unstarted_; lane_.actors().find_alive(actor) != nullptr) {
            if (!std::exchange(chain_.cut, true)) {
                lane_.engine().log().refuse(fmt::format(
                    "actors keep spawning others as they start or stop; cut at the limit of {} "
                    "actors, at {}",
                    chain_.limit, lane_.names().path(slot_of(actor))));
            }
            destroy(actor);
        }
    }
    removed_.clear();
    destroyed_.clear();
    dormancy_changes_.clear();
    unstarted_.clear();
    next_unstarted_ = 0;
}

}  // namespace troupe::core

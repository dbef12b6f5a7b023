#include "world/engine.hpp"

#include <troupe/core/messages.hpp>

#include <fmt/core.h>

namespace troupe::core {

void Lifecycle::start(Behaviour& behaviour) {
    Access::stage(behaviour) = Stage::starting;
    if (callbacks_.run(behaviour, "start", {}, [&] { behaviour.start(); })) {
        Access::stage(behaviour) = Stage::started;
    }
}

void Lifecycle::stop(Behaviour& behaviour) {
    if (std::exchange(Access::stage(behaviour), Stage::stopped) == Stage::started) {
        callbacks_.run(behaviour, "stop", {}, [&] { behaviour.stop(); });
    }
}

void Lifecycle::update(const Type& type, float dt) {
    const Pool& pool = lane_.pool(type);
    std::span<const meta::Run> rest = pool.admitted();
    if (rest.empty()) {
        return;
    }
    const ProfileScope timed{lane_.track(), type.name, "updates"};
    meta::Progress& progress = callbacks_.activity().progress;
    // Returns the behaviour after which the loop broke off, or null if it reached the end.
    const auto run = [&](std::span<const meta::Run> runs) {
        bool through = false;
        callbacks_.begin_deferral();
        try {
            through = type.description->update(runs, dt, progress);
        } catch (...) {
            callbacks_.fail(*progress.current, "update", {});
        }
        callbacks_.end_deferral();
        const Behaviour* last = std::exchange(progress.current, nullptr);
        settle();
        return through ? nullptr : last;
    };
    while (const Behaviour* last = rest.empty() ? nullptr : run(rest)) {
        while (!pool.holds(rest.front(), last)) {
            rest = rest.subspan(1);
        }
        while (last != nullptr) {
            const meta::Run tail = pool.after(rest.front(), last);
            last = run({&tail, 1});
        }
        rest = rest.subspan(1);
    }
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

void Lifecycle::discard(Key actor) {
    std::vector<std::uint32_t> subtree;
    lane_.actors().walk(slot_of(actor), [&](std::uint32_t slot) {
        subtree.push_back(slot);
        // Cancel the tickets now, while the links between the subtree's listeners still exist.
        lane_.tickets().cancel_all(slot);
    });
    for (const std::uint32_t slot : subtree) {
        if (std::exchange(lane_.actors().record(slot).linked, false)) {
            lane_.links().clear(slot);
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
    TROUPE_ASSERT(record.life != Life::alive || living_ > 0);
    living_ -= std::exchange(record.life, next) == Life::alive ? 1 : 0;
    for (std::size_t place = 0; place < record.table->types.size(); ++place) {
        Behaviour& behaviour = *lane_.actors().behaviour(record, place);
        Access::live(behaviour) = Access::updates(behaviour) = false;
    }
    lane_.tags().leave(slot);
    lane_.snapshot().touch(slot);
}

void Lifecycle::revive(std::uint32_t slot) {
    lane_.actors().record(slot).life = Life::alive;
    ++living_;
    if (const Extras* extras = lane_.actors().find_extras(slot)) {
        lane_.tags().assign(slot, extras->tags);
    }
    lane_.snapshot().touch(slot);
    for (TreeListener* listener : lane_.engine().hooks().tree) {
        listener->created(lane_.actor(lane_.actors().record(slot).key));
    }
}

void Lifecycle::mark_dead(std::uint32_t top) {
    lane_.actors().walk(top, [this](std::uint32_t slot) {
        Record& record = lane_.actors().record(slot);
        if (!record.exists()) {
            return;
        }
        withdraw(slot, Life::dying);
        lane_.names().leave(slot);
        lane_.tickets().cancel_all(slot);
        if (record.dormant) {
            lane_.dormancy().review();
        }
        if (record.linked) {
            record.has_own_messages = true;
            lane_.queue().push(EntryKind::death, record.key);
        }
    });
}

void Lifecycle::stop_all(std::uint32_t slot) {
    for (std::size_t place = lane_.actors().record(slot).table->types.size(); place-- > 0;) {
        stop(*lane_.actors().behaviour(lane_.actors().record(slot), place));
    }
}

void Lifecycle::reap(Key top) {
    if (lane_.actors().find(top) == nullptr) {
        return;
    }
    reaped_.clear();
    lane_.actors().walk(slot_of(top), [this](std::uint32_t slot) { reaped_.push_back(slot); });
    Hooks& hooks = lane_.engine().hooks();
    for (std::size_t index = reaped_.size(); index-- > 0;) {
        if (const Record& record = lane_.actors().record(reaped_[index]); record.announced) {
            hooks.emit(hooks.destroyed, lane_.actor(record.key));
        }
        stop_all(reaped_[index]);
    }
    for (std::size_t index = reaped_.size(); index-- > 0;) {
        free_actor(reaped_[index], true);
    }
}

void Lifecycle::strip(std::uint32_t slot) {
    // The table is emptied first, so that a destructor cannot find a behaviour that is already
    // gone.
    const Table& table =
        *std::exchange(lane_.actors().record(slot).table, &lane_.engine().catalog().empty_table());
    for (std::size_t place = table.types.size(); place-- > 0;) {
        Pool& pool = lane_.pool(*table.types[place]);
        pool.destroy(*lane_.actors().behaviour(lane_.actors().record(slot), place));
        if (!lane_.engine().stepper().stepping()) {
            pool.tidy();
        }
    }
}

void Lifecycle::free_actor(std::uint32_t slot, bool announce) {
    strip(slot);
    Record& record = lane_.actors().record(slot);
    const Address self = lane_.address(record.key);
    if (Tracer* tracer = lane_.engine().tracer(); announce && record.linked && tracer) {
        tracer->note(lane_, tracer->origin(self, self));
    }
    lane_.actors().unlink(slot);
    if (announce && record.linked) {
        record.life = Life::ghost;
        new (lane_.queue()
                 .push(EntryKind::last_word, record.key, self, message_description<Destroyed>())
                 .message()) Destroyed{lane_.actor(record.key)};
    } else {
        lane_.actors().release(slot);
    }
}

void Lifecycle::start_next() {
    const Key actor = unstarted_[next_unstarted_];
    Record* record = lane_.actors().find_alive(actor);
    if (record != nullptr && !std::exchange(record->announced, true) &&
        !lane_.engine().hooks().created.empty()) [[unlikely]] {
        if (record->dormant) {
            queue_dormancy(actor, true);
        }
        // The listener may change anything, so the caller comes back to this actor.
        lane_.engine().hooks().emit(lane_.engine().hooks().created, lane_.actor(actor), false);
        return;
    }
    const Table* table = record == nullptr ? nullptr : record->table;
    for (std::size_t place = 0; table != nullptr && place < table->types.size(); ++place) {
        Behaviour& behaviour = *lane_.actors().behaviour(*record, place);
        if (Access::stage(behaviour) != Stage::waiting) {
            continue;
        }
        const std::size_t ended = removed_.size() + destroyed_.size();
        start(behaviour);
        record = lane_.actors().find_alive(actor);
        // Anything that this `start` removed or destroyed must stop before the next behaviour
        // starts.
        if (record == nullptr || record->table != table ||
            removed_.size() + destroyed_.size() != ended) {
            return;
        }
    }
    ++next_unstarted_;
}

void Lifecycle::settle_now() {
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
            Behaviour& behaviour = *removed_[next_removed++];
            stop(behaviour);
            lane_.pool(lane_.engine().catalog().type_of(behaviour)).destroy(behaviour);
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

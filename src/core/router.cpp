// The half of Router that drains the queue and works out whom each entry reaches.

#include "core/alone.hpp"
#include "core/engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

namespace troupe::detail {

Router::Router(Lane& lane) : lane_{lane}, guard_{lane.engine.options.limits} {}

Envelope* Router::enqueue(Lane& to, Errand errand, Key target, Address sender,
                          const meta::MessageDescription& type) {
    const bool own = &to == &lane_;
    if (lane_.mode == Mode::serial && own && sender.key != 0) [[unlikely]] {
        // While the lanes are stopped in a round, it must not overtake what its sender sent before.
        if (Lane& from = lane_.engine.lane(sender.lane); from.outbox.has_any_for(to.number)) {
            return from.router.enqueue(to, errand, target, sender, type);
        }
    }
    if (own && errand <= Errand::down && lane_.dormancy.hides(target)) [[unlikely]] {
        return nullptr;
    }
    if ((own ? lane_.queue.size() : lane_.outbox.size()) >= most_waiting_) [[unlikely]] {
        overflowed_ = overflowed_ || (own && !muted());
        ++dropped_;
        return nullptr;
    }
    if (!own && lane_.outbox.size() + 1 == most_waiting_) [[unlikely]] {
        // The receivers may all be within their budgets, and then no cut would tell of the loss.
        lane_.engine.refuse(fmt::format(
            R"(the lane "{}" passed the limit of {} messages for other lanes in one round, at {})",
            lane_.name, most_waiting_ - 1, type.name));
    }
    if (Tracer* tracer = lane_.engine.tracer.get()) [[unlikely]] {
        Origin origin = tracer->origin(to.address(errand <= Errand::down ? target : 0), sender);
        if (own) {
            tracer->note(lane_, std::move(origin));
        } else {
            lane_.outbox.note(to.number, std::move(origin));
        }
    }
    Envelope& entry = own ? lane_.queue.push(errand, target, sender, type)
                          : lane_.outbox.push(to.number, errand, target, sender, type);
    if (lane_.engine.is_client) [[unlikely]] {
        entry.cause = running_cause();
    }
    return &entry;
}

Cause Router::cause_of(Cause known, Address sender, Address target,
                       const meta::MessageDescription& type, const void* message) const {
    const Engine& engine = lane_.engine;
    return known != Cause::unknown || !engine.is_client
               ? known
               : engine.sharing->cause_of(engine.actor(sender), engine.actor(target), type,
                                          message);
}

template <class Act>
void Router::traced(Key actor, Envelope& entry, Act act) {
    if (Tracer* tracer = lane_.engine.tracer.get()) {
        tracer->begin(lane_.address(actor), entry.from(), message_with_id(entry.type),
                      entry.message());
        tracer->end(act());
    } else {
        act();
    }
}

void Router::mute(bool muted) {
    if (muted) {
        unmuted_ = {dropped_, std::exchange(most_waiting_, 0)};
    } else {
        std::tie(dropped_, most_waiting_) = unmuted_;
    }
    lane_.check_mailbox();
}

void Router::begin_phase() {
    guard_.reset();
    looping_.clear();
}

void Router::drain() {
    MessageQueue& queue = lane_.queue;
    if (queue.size() == 0) {
        return;
    }
    const Timed timed{lane_.track.get(), "messages", "stage"};
    if (lane_.track) {
        lane_.track->wants_calls = true;
    }
    const bool watched = lane_.engine.tracer || lane_.track || lane_.engine.is_client;
    std::size_t in_generation = 0;
    while (queue.size() > 0) {
        if (in_generation == 0) {
            in_generation = queue.size();
            guard_.begin_generation(lane_.lifecycle.living(), lane_.lifecycle.last_serial());
            most_waiting_ = std::max<std::size_t>(guard_.most_waiting(), queue.size()) + 1;
        }
        if (lane_.dormancy.wants_review()) [[unlikely]] {
            release_waiting();
        }
        if (guard_.deliveries_left() == 0 || overflowed_ ||
            guard_.spawned_too_many(lane_.lifecycle.last_serial())) [[unlikely]] {
            cut();
            in_generation = 0;
            continue;
        }
        Envelope& entry = queue.front();
        if (!looping_.empty() && is_looping(entry)) [[unlikely]] {
            ++dropped_;
            --in_generation;
            queue.pop();
            continue;
        }
        const bool plain = entry.errand == Errand::self && !watched && !is_subsystem(entry.target);
        const std::size_t most =
            std::min<std::uint64_t>({guard_.deliveries_left(), in_generation, 1U << 20U});
        const std::size_t alike = plain ? deliver_alike(entry, most) : 0;
        if (alike > 0) {
            queue.skip(alike - 1, entry.bytes);
        } else if (plain) {
            deliver(entry.target, entry.from(), message_with_id(entry.type), entry.message());
        } else {
            dispatch(entry);
        }
        guard_.count(std::max<std::size_t>(alike, 1));
        in_generation -= std::max<std::size_t>(alike, 1);
        queue.pop();
    }
    most_waiting_ = SIZE_MAX;
    queue.rewind();
    if (lane_.track) {
        lane_.track->wants_calls = false;
        lane_.track->flush_calls(timed.start());
    }
    if (lane_.engine.tracer) {
        lane_.engine.tracer->forget();
    }
}

/// A subsystem's callbacks may touch any actor.
bool Router::needs_everyone_stopped(const Envelope& entry) {
    if (lane_.mode != Mode::apart || lane_.number != 0) {
        return false;
    }
    if (entry.errand == Errand::listener || entry.errand == Errand::timer) {
        const Booking* booking = lane_.tickets.find(entry.target);
        return booking != nullptr && is_subsystem(booking->owner.key);
    }
    return entry.errand <= Errand::down && is_subsystem(entry.target);
}

void Router::dispatch(Envelope& entry) {
    if (lane_.engine.tracer) {
        lane_.engine.tracer->take_front(lane_);
    }
    if (!needs_everyone_stopped(entry)) {
        perform(entry);
        return;
    }
    {
        const Alone alone{lane_.engine.world};
        perform(entry);
    }
    lane_.lifecycle.settle();
}

bool Router::holds_back(Envelope& entry) {
    Key receiver = entry.errand == Errand::up || entry.errand == Errand::down ? entry.target : 0;
    if (entry.errand == Errand::listener || entry.errand == Errand::release) {
        const Booking* booking = lane_.tickets.find(entry.target);
        receiver = booking == nullptr ? 0 : booking->owner.key;
    }
    if (!lane_.dormancy.is_dormant(receiver)) {
        return false;
    }
    lane_.dormancy.hold(entry.errand, entry.target, entry.from(),
                        entry.offset == 0 ? nullptr : &message_with_id(entry.type),
                        entry.message());
    return true;
}

/// They go ahead of the queue, since they were sent before all that is in it.
void Router::release_waiting() {
    const std::unique_ptr<MessageQueue> waiting = lane_.dormancy.take_waiting();
    for (; waiting->size() > 0; waiting->pop()) {
        if (lane_.engine.tracer) {
            lane_.engine.tracer->forget();
        }
        perform(waiting->front());
    }
}

void Router::perform(Envelope& entry) {
    std::optional<Causing> causing;
    if (lane_.engine.is_client && entry.offset != 0) [[unlikely]] {
        const Key target = entry.errand <= Errand::down ? entry.target : 0;
        causing.emplace(cause_of(entry.cause, entry.from(), lane_.address(target),
                                 message_with_id(entry.type), entry.message()));
    }
    if (holds_back(entry)) [[unlikely]] {
        return;
    }
    switch (entry.errand) {
    case Errand::self:
        deliver(entry.target, entry.from(), message_with_id(entry.type), entry.message());
        break;
    case Errand::up:
        deliver_up(entry);
        break;
    case Errand::down:
    case Errand::everyone:
    case Errand::tagged:
        gather(entry);
        deliver_to_gathered(entry);
        break;
    case Errand::listener:
        deliver_to_listener(entry);
        break;
    case Errand::timer:
        deliver_timer(entry.target);
        break;
    case Errand::release:
        lane_.tickets.cancel(entry.target);
        break;
    case Errand::death:
        if (Record* record = lane_.actors.find(entry.target)) {
            record->echoing = false;
        }
        break;
    case Errand::last_word:
        deliver_last_word(entry);
        break;
    }
}

Router::Interest Router::interest(std::uint32_t slot, const meta::MessageDescription& type,
                                  const void* message) {
    const Record& record = lane_.actors.record(slot);
    const Itinerary itinerary = record.table->itinerary(type);
    for (std::uint32_t index = itinerary.wrappers; index < itinerary.size; ++index) {
        if (lane_.actors.behaviour(record, itinerary.stops[index].place)->enabled) {
            return Interest::handles;
        }
    }
    Interest found = lane_.engine.command(type) == nullptr ? Interest::none : Interest::handles;
    if (const Links::List* links = lane_.links.find(slot, type)) {
        for (const Link& link : *links) {
            if (link.tap != nullptr) {
                found = std::max(found, Interest::watches);
            } else if (link.listener.key != 0 || link.wire->matches(message)) {
                return Interest::handles;
            }
        }
    }
    return found;
}

void Router::deliver_up(Envelope& entry) {
    const meta::MessageDescription& type = message_with_id(entry.type);
    Key receiver = entry.target;
    if (lane_.actors.find_alive(entry.target) != nullptr) {
        // A probe never changes where a message goes, so it gets only what nobody would.
        Interest best = Interest::none;
        for (std::uint32_t slot = slot_of(entry.target);
             slot != no_slot && best != Interest::handles;
             slot = lane_.actors.families()[slot].parent) {
            if (const Interest found = interest(slot, type, entry.message()); found > best) {
                best = found;
                receiver = lane_.actors.record(slot).key;
            }
        }
        if (best == Interest::none) {
            traced(receiver, entry, [] { return Outcome::unhandled; });
            return;
        }
    }
    deliver(receiver, entry.from(), type, entry.message());
}

void Router::gather(const Envelope& entry) {
    const meta::MessageDescription& type = message_with_id(entry.type);
    const auto add_slot = [this](std::uint32_t slot) {
        if (const Record& record = lane_.actors.record(slot); record.life != Life::away) {
            gathered_.push_back(record.key);
        }
    };
    gathered_.clear();
    if (entry.errand == Errand::tagged) {
        const auto members = lane_.tags.members(lane_.engine.tag_names.name(entry.target));
        gathered_.assign(members.begin(), members.end());
    } else if (entry.errand == Errand::down) {
        if (lane_.actors.find_alive(entry.target) != nullptr) {
            lane_.actors.walk(slot_of(entry.target), add_slot);
        } else {
            gathered_.push_back(entry.target);
        }
    } else if (lane_.engine.command(type) != nullptr) {
        lane_.actors.walk_all(add_slot);
        sort_by_age(gathered_);
    } else {
        for (const Key holder : lane_.links.holders(type)) {
            add_slot(slot_of(holder));
        }
        for (const Type* handler : lane_.engine.catalog.handlers(type)) {
            lane_.pool(*handler).each([this](const Behaviour& behaviour) {
                if (behaviour.enabled) {
                    gathered_.push_back(Access::key(behaviour.actor()));
                }
            });
        }
        sort_by_age(gathered_);
    }
}

void Router::deliver_to_gathered(Envelope& entry) {
    const meta::MessageDescription& type = message_with_id(entry.type);
    guard_.count(gathered_.size());
    // Subsystems come last, and only they may see the other lanes as they are.
    std::optional<Alone> alone;
    for (const Key actor : gathered_) {
        if (is_subsystem(actor) && lane_.mode == Mode::apart) [[unlikely]] {
            alone.emplace(lane_.engine.world);
        }
        const Record* record = lane_.actors.find_alive(actor);
        if (record != nullptr && record->table->itinerary(type).mutates) {
            AnyMessage own{type, entry.message()};
            deliver(actor, entry.from(), type, own.data());
        } else {
            deliver(actor, entry.from(), type, entry.message());
        }
    }
    alone.reset();
    lane_.lifecycle.settle();
}

void Router::deliver_to_listener(Envelope& entry) {
    const Booking* booking = lane_.tickets.find(entry.target);
    if (booking == nullptr) {
        return;
    }
    // Null only if a region has brought the actor back without it.
    Behaviour* behaviour = lane_.actors.behaviour(lane_.actors.record(slot_of(booking->owner.key)),
                                                  *booking->type->description);
    const meta::Method& method = *booking->method;
    traced(booking->owner.key, entry, [&] {
        if (behaviour == nullptr || !behaviour->enabled) {
            return Outcome::unhandled;
        }
        run_listener(*behaviour, method, entry);
        return Outcome::handled;
    });
}

void Router::deliver_timer(Key ticket) {
    if (Booking* booking = lane_.tickets.find(ticket)) {
        AnyMessage message = std::move(booking->message);
        const Address actor = booking->owner;
        const Address sender = booking->other;
        const meta::MessageDescription& type = *message.type();
        const bool own = actor.lane == lane_.number;
        const Causing causing{cause_of(booking->cause, sender, actor, type, message.data())};
        if (lane_.engine.tracer && booking->origin && own) {
            lane_.engine.tracer->take(std::move(*booking->origin));
        } else if (lane_.engine.tracer && booking->origin) {
            lane_.outbox.note(actor.lane, std::move(*booking->origin));
        }
        lane_.tickets.cancel(ticket);
        if (own) {
            deliver(actor.key, sender, type, message.data());
        } else {
            Envelope& entry = lane_.outbox.push(actor.lane, Errand::self, actor.key, sender, type);
            entry.cause = running_cause();
            MessageQueue::fill(entry, message.data());
        }
    }
}

void Router::deliver_last_word(Envelope& entry) {
    const std::uint32_t slot = slot_of(entry.target);
    traced(entry.target, entry, [&] {
        const bool heard = pass_links(entry.target, message_with_id(entry.type), entry.message());
        return heard ? Outcome::handled : Outcome::unhandled;
    });
    // One from a save may have had only probes.
    if (!lane_.actors.record(slot).linked) {
        lane_.actors.release(slot);
        return;
    }
    for (const Links::Group& group : lane_.links.groups(slot)) {
        for (const Link& link : group.links) {
            if (link.listener.key != 0) {
                lane_.engine.lane(link.listener.lane).enqueue(Errand::release, link.listener.key);
            }
        }
    }
    lane_.links.clear(slot);
    lane_.actors.release(slot);
}

std::string Router::describe(const Envelope& entry) {
    Address target = lane_.address(entry.target);
    if (entry.errand == Errand::listener) {
        const Booking* booking = lane_.tickets.find(entry.target);
        target = booking == nullptr ? Address{} : booking->owner;
    }
    const auto path = [this](Address address, const char* otherwise) {
        const Actor actor = lane_.engine.actor(address);
        return actor ? actor.path() : otherwise;
    };
    const bool to_many = entry.errand == Errand::everyone || entry.errand == Errand::tagged;
    return fmt::format("{} from {} to {}", message_with_id(entry.type).name,
                       path(entry.from(), "outside"),
                       to_many ? "many" : path(target, "a dead actor"));
}

bool Router::is_looping(const Envelope& entry) const {
    return entry.offset != 0 && entry.errand != Errand::last_word &&
           std::ranges::find(looping_, entry.type) != looping_.end();
}

std::string Router::passed_limit() const {
    if (guard_.spawned_too_many(lane_.lifecycle.last_serial())) {
        return fmt::format("{} spawns", guard_.most_spawns());
    }
    return overflowed_ ? fmt::format("{} waiting messages", guard_.most_waiting())
                       : fmt::format("{} deliveries", guard_.most_deliveries());
}

/// The next few messages show what the loop is made of. Their types are dropped from then on.
void Router::cut() {
    constexpr std::size_t watched = 64;
    constexpr std::size_t named = 8;
    const std::string limit = passed_limit();
    const Key made = lane_.lifecycle.last_serial();
    std::vector<std::uint16_t> types;
    std::vector<std::string> seen;
    std::string loop;
    for (std::size_t count = 0; count < watched && lane_.queue.size() > 0; ++count) {
        Envelope& entry = lane_.queue.front();
        const bool carries_message = entry.offset != 0 && entry.errand != Errand::last_word;
        if (carries_message) {
            types.push_back(entry.type);
            const std::string line = describe(entry);
            // Spawned actors differ only in their numbers, and one stands for all.
            std::string kind = line;
            for (auto at = kind.find('#'); at != std::string::npos; at = kind.find('#', at + 1)) {
                kind.erase(at + 1, kind.find_first_not_of("0123456789", at + 1) - at - 1);
            }
            if (seen.size() < named && std::ranges::find(seen, kind) == seen.end()) {
                loop += seen.empty() ? line : ", " + line;
                seen.push_back(std::move(kind));
            }
        }
        // Each delivery may spawn a great many.
        if (carries_message && lane_.lifecycle.last_serial() - made > watched) {
            ++dropped_;
        } else {
            dispatch(entry);
        }
        lane_.queue.pop();
    }
    std::ranges::sort(types);
    std::ranges::unique_copy(types, std::back_inserter(looping_));
    overflowed_ = false;
    guard_.restart(lane_.lifecycle.last_serial());
    lane_.engine.refuse(fmt::format(
        "an endless exchange of messages was cut at the limit of {} in a phase: {}", limit, loop));
}

}  // namespace troupe::detail

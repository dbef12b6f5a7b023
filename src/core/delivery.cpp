// The half of Router that takes one message through one actor.

#include "core/engine.hpp"

#include <fmt/core.h>

#include <bit>

namespace troupe::detail {

bool continue_delivery(Delivery& rest, void* message) {
    const bool handled = rest.lane->router.pass(rest, message);
    rest.handled |= handled;
    return handled;
}

bool Router::deliver(Key actor, Address sender, const meta::MessageDescription& type,
                     void* message) {
    const Record* record = lane_.actors.find_existing(actor);
    if (record != nullptr && record->dormant) [[unlikely]] {
        if (record->life == Life::away || record->linked ||
            record->table->itinerary(type).size > 0 || lane_.engine.command(type) != nullptr) {
            lane_.dormancy.hold(Errand::self, actor, sender, &type, message);
            return false;
        }
    }
    return deliver_now(actor, sender, type, message);
}

bool Router::deliver_now(Key actor, Address sender, const meta::MessageDescription& type,
                         void* message) {
    return lane_.engine.tracer ? deliver_traced(actor, sender, type, message)
                               : deliver_untraced(actor, sender, type, message);
}

bool Router::deliver_traced(Key actor, Address sender, const meta::MessageDescription& type,
                            void* message) {
    const bool alive = lane_.actors.find_alive(actor) != nullptr;
    const bool outer = std::exchange(unwrapped_, false);
    lane_.engine.tracer->begin(lane_.address(actor), sender, type, message);
    const bool handled = deliver_untraced(actor, sender, type, message);
    const bool unwrapped = std::exchange(unwrapped_, outer);
    lane_.engine.tracer->end(handled     ? Outcome::handled
                             : !alive    ? Outcome::dead
                             : unwrapped ? Outcome::unhandled
                                         : Outcome::stopped);
    return handled;
}

bool Router::deliver_untraced(Key actor, Address sender, const meta::MessageDescription& type,
                              void* message) {
    const Record* record = lane_.actors.find_alive(actor);
    if (record == nullptr) [[unlikely]] {
        record = lane_.actors.find(actor);
        if (record != nullptr && record->echoing && sender == lane_.address(actor)) {
            return pass_links(actor, type, message);
        }
        ++dropped_;
        return false;
    }
    const Table& table = *record->table;
    const Lifecycle::Sender from{lane_.lifecycle, sender};
    return pass({.lane = &lane_,
                 .type = &type,
                 .actor = actor,
                 .sender = sender,
                 .table = &table,
                 .itinerary = table.itinerary(type)},
                message);
}

bool Router::call(Key actor, Address sender, const meta::MessageDescription& type, void* message) {
    if (lane_.actors.find_alive(actor) == nullptr) {
        ++dropped_;
        return false;
    }
    if (const std::uint32_t limit = lane_.engine.options.limits.nested_calls;
        nested_calls_ >= limit) {
        throw Error{fmt::format("calling {} on {} passes the limit of {} nested calls", type.name,
                                lane_.names.path(slot_of(actor)), limit)};
    }
    ++nested_calls_;
    const bool handled = deliver_now(actor, sender, type, message);
    --nested_calls_;
    return handled;
}

void Router::run(Behaviour& behaviour, std::string_view role, const meta::MessageDescription& type,
                 const auto& callback) {
    Track* track = lane_.track.get();
    if (track == nullptr || !track->wants_calls) [[likely]] {
        lane_.lifecycle.run(behaviour, role, type.name, callback);
    } else {
        const Type& running = lane_.engine.type_of(behaviour);
        const ProfileClock::time_point start = ProfileClock::now();
        track->wants_calls = false;
        lane_.lifecycle.run(behaviour, role, type.name, callback);
        track->wants_calls = true;
        track->add_call(running, ProfileClock::now() - start);
    }
    lane_.lifecycle.settle();
}

void Router::run_listener(Behaviour& behaviour, const meta::Method& method, Envelope& entry) {
    const meta::MessageDescription& type = message_with_id(entry.type);
    const Lifecycle::Sender from{lane_.lifecycle, entry.from()};
    run(behaviour, "listener for ", type, [&] {
        if (method.message == nullptr) {
            AnyMessage any{type, entry.message()};
            method.invoke(method, behaviour, &any, nullptr);
        } else {
            method.invoke(method, behaviour, entry.message(), nullptr);
        }
    });
}

inline Behaviour* Router::reach(const Delivery& delivery, const Stop& stop) {
    const Record* record = lane_.actors.find_alive(delivery.actor);
    if (record == nullptr) {
        return nullptr;
    }
    Behaviour* behaviour = record->table == delivery.table
                               ? lane_.actors.behaviour(*record, stop.place)
                               : lane_.actors.behaviour(*record, *stop.type->description);
    return behaviour != nullptr && behaviour->enabled ? behaviour : nullptr;
}

bool Router::pass(const Delivery& delivery, void* message) {
    const meta::MessageDescription& type = *delivery.type;
    bool handled = false;
    for (std::uint32_t index = delivery.next; index < delivery.itinerary.size; ++index) {
        const Stop& stop = delivery.itinerary.stops[index];
        Behaviour* behaviour = reach(delivery, stop);
        if (behaviour == nullptr) {
            continue;
        }
        if (index < delivery.itinerary.wrappers) {
            Delivery rest = delivery;
            rest.next = index + 1;
            rest.handled = false;
            run(*behaviour, "wrapper of ", type,
                [&] { stop.invoke(*stop.method, *behaviour, message, &rest); });
            return rest.handled;
        }
        run(*behaviour, "handler of ", type,
            [&] { stop.invoke(*stop.method, *behaviour, message, nullptr); });
        handled = true;
    }
    unwrapped_ = true;
    if (lane_.engine.command(type) != nullptr) [[unlikely]] {
        handled |= obey(delivery, message);
    }
    if (handled && lane_.engine.is_client) [[unlikely]] {
        lane_.engine.sharing->note_handled(lane_.actor(delivery.actor), running_cause());
    }
    if (lane_.actors.record(slot_of(delivery.actor)).linked) {
        handled |= pass_links(delivery.actor, type, message);
    }
    return handled;
}

// What changes in it is kept in registers, as each delivery takes only a few dozen instructions.
[[gnu::noinline]] std::byte* Router::repeat(const Stop& stop, const Table* table, std::byte* at,
                                            const std::byte* end, Envelope*& unfinished) {
    const Postmark first = *reinterpret_cast<Postmark*>(at);
    const auto postmark = std::bit_cast<std::uint64_t>(first);
    const std::size_t ahead =
        std::min<std::size_t>(std::size_t{24} * first.bytes, MessageQueue::slack_bytes / 4);
    const std::size_t place = stop.place;
    Activity& now = lane_.lifecycle.activity();
    const Record* records = &lane_.actors.record(0);
    const std::uint32_t last_slot = lane_.actors.slots() - 1;
    while (at < end && std::bit_cast<std::uint64_t>(*reinterpret_cast<Postmark*>(at)) == postmark) {
        auto& entry = *reinterpret_cast<Envelope*>(at);
        const Record& record = records[slot_of(entry.target)];
        Behaviour* behaviour = record.near[place];
        if (record.key != entry.target || record.table != table || record.life != Life::alive ||
            record.linked || record.dormant || !behaviour->enabled) [[unlikely]] {
            break;
        }
        // Any number will do, where the entry that far ahead is not like this one.
        const auto slot_after = [at](std::size_t bytes) {
            Key later = 0;
            std::memcpy(&later, at + bytes + sizeof(Postmark), sizeof later);
            return slot_of(later);
        };
        __builtin_prefetch(records + slot_after(2 * ahead));
        __builtin_prefetch(records[std::min(slot_after(ahead), last_slot)].near[place]);
        now.sender.key = entry.sender;
        now.progress.current = behaviour;
        unfinished = &entry;
        stop.invoke(*stop.method, *behaviour, at + first.offset, nullptr);
        at += first.bytes;
        // Whatever moves the records leaves something to settle.
        if (now.progress.unsettled || record.linked) [[unlikely]] {
            return at;
        }
    }
    unfinished = nullptr;
    return at;
}

std::size_t Router::deliver_alike(Envelope& first, std::size_t most) {
    const meta::MessageDescription& type = message_with_id(first.type);
    const Record* record = lane_.actors.find_alive(first.target);
    const Itinerary way = record == nullptr ? Itinerary{} : record->table->itinerary(type);
    if (way.size != 1 || way.wrappers != 0 || way.stops->place >= Record::near_count ||
        record->linked || record->dormant || lane_.engine.command(type) != nullptr) {
        return 0;
    }
    const std::size_t bytes = first.bytes;
    auto* const start = reinterpret_cast<std::byte*>(&first);
    const std::size_t room = lane_.queue.front_limit() - start;
    const std::byte* end = start + std::min(room, first.needs_destroy ? bytes : most * bytes);

    Activity& now = lane_.lifecycle.activity();
    const Lifecycle::Sender from{lane_.lifecycle, first.from()};
    Envelope* unfinished = nullptr;
    ++now.depth;
    try {
        end = repeat(*way.stops, record->table, start, end, unfinished);
    } catch (...) {
        end = reinterpret_cast<std::byte*>(unfinished) + bytes;
        lane_.lifecycle.fail(*now.progress.current, "handler of ", type.name);
    }
    --now.depth;
    now.progress.current = nullptr;
    if (unfinished != nullptr) {
        lane_.lifecycle.settle();
        pass_links(unfinished->target, type, unfinished->message());
    }
    return (end - start) / bytes;
}

bool Router::obey(const Delivery& delivery, const void* message) {
    if (lane_.actors.find_alive(delivery.actor) == nullptr) {
        return false;
    }
    const Actor actor = lane_.actor(delivery.actor);
    try {
        const Lifecycle::Hold hold{lane_.lifecycle};
        lane_.engine.command (*delivery.type)(lane_.engine.world, actor, message);
    } catch (...) {
        lane_.engine.report_exception(
            fmt::format("{}: {} is refused", actor.path(), delivery.type->name));
    }
    lane_.lifecycle.settle();
    return true;
}

bool Router::pass_links(Key actor, const meta::MessageDescription& type, const void* message) {
    const Links::List* links =
        lane_.actors.find(actor) == nullptr ? nullptr : lane_.links.find(slot_of(actor), type);
    if (links == nullptr) {
        return false;
    }
    bool matched = false;
    for (const Link& link : *links) {
        if (link.tap != nullptr) {
            link.tap->see(message);
        } else if (link.listener.key != 0) {
            lane_.engine.lane(link.listener.lane)
                .enqueue(Errand::listener, link.listener.key, lane_.address(actor), type, message);
            matched = true;
        } else if (link.wire->matches(message)) {
            follow(actor, *link.wire, message);
            matched = true;
        }
    }
    return matched;
}

void Router::follow(Key holder, const LiveWire& wire, const void* message) {
    if (lane_.engine.is_client &&
        lane_.engine.sharing->leaves_wire_to_host(lane_.actor(holder), wire.plan, running_cause()))
        [[unlikely]] {
        return;
    }
    try {
        AnyMessage sent = wire.compose(message);
        Lane* to = lane_of(wire.target);
        if (to == nullptr) {
            ++dropped_;
        } else if (Envelope* entry = to->enqueue(Errand::self, Access::key(wire.target),
                                                 lane_.address(holder), *sent.type())) {
            MessageQueue::fill(*entry, sent.data());
        }
    } catch (...) {
        lane_.engine.report_exception(fmt::format("{}: a wire on {} sent nothing",
                                                  lane_.names.path(slot_of(holder)),
                                                  wire.plan.on->name));
    }
}

}  // namespace troupe::detail

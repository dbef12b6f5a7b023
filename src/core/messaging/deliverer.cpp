#include "world/engine.hpp"

#include <fmt/core.h>

#include <bit>

namespace troupe {

bool detail::continue_delivery(core::Delivery& rest, void* message) {
    const bool handled = rest.lane->deliverer().pass(rest, message);
    rest.handled |= handled;
    return handled;
}

}  // namespace troupe

namespace troupe::core {

bool Deliverer::deliver(Key actor, Address sender, const meta::MessageDescription& type,
                        void* message) {
    const Record* record = lane_.actors().find_existing(actor);
    if (record != nullptr && record->dormant) [[unlikely]] {
        if (record->life == Life::away || record->linked || record->table->chain(type).size > 0 ||
            lane_.engine().catalog().command(type) != nullptr) {
            lane_.dormancy().hold(EntryKind::self, actor, sender, &type, message);
            return false;
        }
    }
    return deliver_now(actor, sender, type, message);
}

bool Deliverer::deliver_now(Key actor, Address sender, const meta::MessageDescription& type,
                            void* message) {
    return lane_.engine().tracer() ? deliver_traced(actor, sender, type, message)
                                   : deliver_untraced(actor, sender, type, message);
}

bool Deliverer::deliver_traced(Key actor, Address sender, const meta::MessageDescription& type,
                               void* message) {
    const bool alive = lane_.actors().find_alive(actor) != nullptr;
    const bool outer = std::exchange(unwrapped_, false);
    lane_.engine().tracer()->begin(lane_.address(actor), sender, type, message);
    const bool handled = deliver_untraced(actor, sender, type, message);
    const bool unwrapped = std::exchange(unwrapped_, outer);
    lane_.engine().tracer()->end(handled     ? Outcome::handled
                                 : !alive    ? Outcome::dead
                                 : unwrapped ? Outcome::unhandled
                                             : Outcome::stopped);
    return handled;
}

bool Deliverer::deliver_untraced(Key actor, Address sender, const meta::MessageDescription& type,
                                 void* message) {
    const Record* record = lane_.actors().find_alive(actor);
    if (record == nullptr) [[unlikely]] {
        record = lane_.actors().find(actor);
        if (record != nullptr && record->has_own_messages && sender == lane_.address(actor)) {
            return pass_links(actor, type, message);
        }
        lane_.router().count_dropped();
        return false;
    }
    const Table& table = *record->table;
    const Callbacks::Sender from{lane_.callbacks(), sender};
    return pass({.lane = &lane_,
                 .type = &type,
                 .actor = actor,
                 .sender = sender,
                 .table = &table,
                 .chain = table.chain(type)},
                message);
}

bool Deliverer::call(Key actor, Address sender, const meta::MessageDescription& type,
                     void* message) {
    if (lane_.actors().find_alive(actor) == nullptr) {
        lane_.router().count_dropped();
        return false;
    }
    if (const std::uint32_t limit = lane_.engine().options().limits.nested_calls;
        nested_calls_ >= limit) {
        throw Error{fmt::format("calling {} on {} passes the limit of {} nested calls", type.name,
                                lane_.names().path(slot_of(actor)), limit)};
    }
    ++nested_calls_;
    const bool handled = deliver_now(actor, sender, type, message);
    --nested_calls_;
    return handled;
}

void Deliverer::run(Behaviour& behaviour, std::string_view role,
                    const meta::MessageDescription& type, const auto& callback) {
    ProfileTrack* track = lane_.track();
    if (track == nullptr || !track->wants_calls) [[likely]] {
        lane_.callbacks().run(behaviour, role, type.name, callback);
    } else {
        const Type& running = lane_.engine().catalog().type_of(behaviour);
        const ProfileClock::time_point start = ProfileClock::now();
        track->wants_calls = false;
        lane_.callbacks().run(behaviour, role, type.name, callback);
        track->wants_calls = true;
        track->add_call(running, ProfileClock::now() - start);
    }
    lane_.lifecycle().settle();
}

void Deliverer::run_listener(Behaviour& behaviour, const meta::Method& method, Envelope& entry) {
    const meta::MessageDescription& type = lane_.engine().catalog().message(entry.type);
    const Callbacks::Sender from{lane_.callbacks(), entry.from()};
    run(behaviour, "listener for ", type, [&] {
        if (method.message == nullptr) {
            AnyMessage any{type, entry.message()};
            method.invoke(method, behaviour, &any, nullptr);
        } else {
            method.invoke(method, behaviour, entry.message(), nullptr);
        }
    });
}

inline Behaviour* Deliverer::behaviour_for(const Delivery& delivery, const Handler& handler) {
    const Record* record = lane_.actors().find_alive(delivery.actor);
    if (record == nullptr) {
        return nullptr;
    }
    Behaviour* behaviour = record->table == delivery.table
                               ? lane_.actors().behaviour(*record, handler.place)
                               : lane_.actors().behaviour(*record, *handler.type->description);
    return behaviour != nullptr && behaviour->enabled ? behaviour : nullptr;
}

bool Deliverer::pass(const Delivery& delivery, void* message) {
    const meta::MessageDescription& type = *delivery.type;
    bool handled = false;
    for (std::uint32_t index = delivery.next; index < delivery.chain.size; ++index) {
        const Handler& handler = delivery.chain.handlers[index];
        Behaviour* behaviour = behaviour_for(delivery, handler);
        if (behaviour == nullptr) {
            continue;
        }
        if (index < delivery.chain.wrappers) {
            Delivery rest = delivery;
            rest.next = index + 1;
            rest.handled = false;
            run(*behaviour, "wrapper of ", type,
                [&] { handler.invoke(*handler.method, *behaviour, message, &rest); });
            return rest.handled;
        }
        run(*behaviour, "handler of ", type,
            [&] { handler.invoke(*handler.method, *behaviour, message, nullptr); });
        handled = true;
    }
    unwrapped_ = true;
    if (lane_.engine().catalog().command(type) != nullptr) [[unlikely]] {
        handled |= run_command(delivery, message);
    }
    if (handled && lane_.engine().sharing().is_client()) [[unlikely]] {
        lane_.engine().sharing().policy().note_handled(lane_.actor(delivery.actor),
                                                       running_cause());
    }
    if (lane_.actors().record(slot_of(delivery.actor)).linked) {
        handled |= pass_links(delivery.actor, type, message);
    }
    return handled;
}

// The loop's variables are kept in registers, as each delivery takes only a few dozen instructions.
[[TROUPE_NEVER_INLINE]] std::byte* Deliverer::deliver_run_loop(const Handler& handler,
                                                               const Table* table, std::byte* at,
                                                               const std::byte* end,
                                                               Envelope*& unfinished) {
    const EntryHeader first = *reinterpret_cast<EntryHeader*>(at);
    const auto header = std::bit_cast<std::uint64_t>(first);
    const std::size_t ahead =
        std::min<std::size_t>(std::size_t{24} * first.bytes, MessageQueue::slack_bytes / 4);
    const std::size_t place = handler.place;
    Activity& now = lane_.callbacks().activity();
    const Record* records = &lane_.actors().record(0);
    const std::uint32_t last_slot = lane_.actors().slots() - 1;
    while (at < end &&
           std::bit_cast<std::uint64_t>(*reinterpret_cast<EntryHeader*>(at)) == header) {
        auto& entry = *reinterpret_cast<Envelope*>(at);
        const Record& record = records[slot_of(entry.target)];
        Behaviour* behaviour = record.near[place];
        if (record.key != entry.target || record.table != table || record.life != Life::alive ||
            record.linked || record.dormant || !behaviour->enabled) [[unlikely]] {
            break;
        }
        // If the entry that far ahead has another layout, the slot is arbitrary, which is harmless.
        const auto slot_after = [at](std::size_t bytes) {
            Key later = 0;
            std::memcpy(&later, at + bytes + sizeof(EntryHeader), sizeof later);
            return slot_of(later);
        };
        TROUPE_PREFETCH(records + slot_after(2 * ahead));
        TROUPE_PREFETCH(records[std::min(slot_after(ahead), last_slot)].near[place]);
        now.sender.key = entry.sender;
        now.progress.current = behaviour;
        unfinished = &entry;
        handler.invoke(*handler.method, *behaviour, at + first.offset, nullptr);
        at += first.bytes;
        // Anything that moves the records also sets `unsettled`.
        if (now.progress.unsettled || record.linked) [[unlikely]] {
            return at;
        }
    }
    unfinished = nullptr;
    return at;
}

std::size_t Deliverer::deliver_run(Envelope& first, std::size_t most) {
    const meta::MessageDescription& type = lane_.engine().catalog().message(first.type);
    const Record* record = lane_.actors().find_alive(first.target);
    const HandlerChain chain = record == nullptr ? HandlerChain{} : record->table->chain(type);
    if (chain.size != 1 || chain.wrappers != 0 || chain.handlers->place >= Record::near_count ||
        record->linked || record->dormant || lane_.engine().catalog().command(type) != nullptr) {
        return 0;
    }
    const std::size_t bytes = first.bytes;
    auto* const start = reinterpret_cast<std::byte*>(&first);
    const std::size_t room = lane_.queue().front_limit() - start;
    const std::byte* end = start + std::min(room, first.needs_destroy ? bytes : most * bytes);

    Activity& now = lane_.callbacks().activity();
    const Callbacks::Sender from{lane_.callbacks(), first.from()};
    Envelope* unfinished = nullptr;
    ++now.depth;
    try {
        end = deliver_run_loop(*chain.handlers, record->table, start, end, unfinished);
    } catch (...) {
        end = reinterpret_cast<std::byte*>(unfinished) + bytes;
        lane_.callbacks().fail(*now.progress.current, "handler of ", type.name);
    }
    --now.depth;
    now.progress.current = nullptr;
    if (unfinished != nullptr) {
        lane_.lifecycle().settle();
        pass_links(unfinished->target, type, unfinished->message());
    }
    return (end - start) / bytes;
}

bool Deliverer::run_command(const Delivery& delivery, const void* message) {
    if (lane_.actors().find_alive(delivery.actor) == nullptr) {
        return false;
    }
    const Actor actor = lane_.actor(delivery.actor);
    try {
        const Callbacks::Deferral deferral{lane_.callbacks()};
        lane_.engine().catalog().command (*delivery.type)(lane_.engine().world(), actor, message);
    } catch (...) {
        lane_.engine().log().report_exception(
            fmt::format("{}: {} is refused", actor.path(), delivery.type->name));
    }
    lane_.lifecycle().settle();
    return true;
}

bool Deliverer::pass_links(Key actor, const meta::MessageDescription& type, const void* message) {
    const Links::List* links =
        lane_.actors().find(actor) == nullptr ? nullptr : lane_.links().find(slot_of(actor), type);
    if (links == nullptr) {
        return false;
    }
    bool matched = false;
    for (const Link& link : *links) {
        if (link.tap != nullptr) {
            link.tap->see(message);
        } else if (link.listener.key != 0) {
            lane_.engine()
                .lanes()
                .at(link.listener.lane)
                .enqueue(EntryKind::listener, link.listener.key, lane_.address(actor), type,
                         message);
            matched = true;
        } else if (link.wire->matches(message)) {
            fire_wire(actor, *link.wire, message);
            matched = true;
        }
    }
    return matched;
}

void Deliverer::fire_wire(Key holder, const LiveWire& wire, const void* message) {
    if (lane_.engine().sharing().is_client() &&
        lane_.engine().sharing().policy().leaves_wire_to_host(
            lane_.actor(holder), *wire.plan.on, wire.plan.everywhere, running_cause()))
        [[unlikely]] {
        return;
    }
    try {
        AnyMessage sent = wire.compose(message);
        Lane* to = lane_of(wire.target);
        if (to == nullptr) {
            lane_.router().count_dropped();
        } else if (Envelope* entry = to->enqueue(EntryKind::self, Access::key(wire.target),
                                                 lane_.address(holder), *sent.type())) {
            MessageQueue::fill(*entry, sent.data());
        }
    } catch (...) {
        lane_.engine().log().report_exception(fmt::format("{}: a wire on {} sent nothing",
                                                          lane_.names().path(slot_of(holder)),
                                                          wire.plan.on->name));
    }
}

}  // namespace troupe::core

// The half of Router that takes one message through one actor.

#include "core/engine.hpp"

#include <fmt/core.h>

namespace troupe::detail {

bool continue_delivery(Delivery& rest, void* message) {
    const bool handled = rest.lane->router.pass(rest, message);
    rest.handled |= handled;
    return handled;
}

bool Router::deliver(Key actor, Address sender, const meta::MessageDescription& type,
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
    const bool handled = deliver(actor, sender, type, message);
    --nested_calls_;
    return handled;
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
    Lifecycle& lifecycle = lane_.lifecycle;
    bool handled = false;
    for (std::uint32_t index = delivery.next; index < delivery.itinerary.size; ++index) {
        const Stop& stop = delivery.itinerary.stops[index];
        Behaviour* behaviour = reach(delivery, stop);
        if (behaviour == nullptr) {
            continue;
        }
        last_place_ = stop.place;
        if (index < delivery.itinerary.wrappers) {
            Delivery rest = delivery;
            rest.next = index + 1;
            rest.handled = false;
            lifecycle.run(*behaviour, "wrapper of ", type.name,
                          [&] { stop.invoke(*stop.method, *behaviour, message, &rest); });
            lifecycle.settle();
            return rest.handled;
        }
        lifecycle.run(*behaviour, "handler of ", type.name,
                      [&] { stop.invoke(*stop.method, *behaviour, message, nullptr); });
        lifecycle.settle();
        handled = true;
    }
    unwrapped_ = true;
    if (lane_.engine.command(type) != nullptr) [[unlikely]] {
        handled |= obey(delivery, message);
    }
    if (lane_.actors.record(slot_of(delivery.actor)).linked) {
        handled |= pass_links(delivery.actor, type, message);
    }
    return handled;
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
    try {
        AnyMessage sent = wire.compose(message);
        Lane* to = lane_of(wire.target);
        if (to == nullptr) {
            ++dropped_;
        } else if (void* place = to->enqueue(Errand::self, Access::key(wire.target),
                                             lane_.address(holder), *sent.type())) {
            sent.type()->move(place, sent.data());
        }
    } catch (...) {
        lane_.engine.report_exception(fmt::format("{}: a wire on {} sent nothing",
                                                  lane_.names.path(slot_of(holder)),
                                                  wire.plan.on->name));
    }
}

}  // namespace troupe::detail

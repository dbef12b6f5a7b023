// Sending to an actor.

#include "core/actor_access.hpp"
#include "core/alone.hpp"

#include <algorithm>
#include <cmath>

namespace troupe {

using detail::Lane;
using detail::lane_of;

namespace {

/// Null to drop the message.
detail::Envelope* new_entry(const Actor& to, const meta::MessageDescription& type, Route route) {
    Lane* lane = lane_of(to);
    if (lane == nullptr) {
        return nullptr;
    }
    const auto errand = static_cast<detail::Errand>(route);
    const detail::Key key = detail::Access::key(to);
    Lane& from = lane->here();
    const detail::Address sender = from.lifecycle.current();
    // What the router would come to, for the commonest cases with several lanes.
    if (lane->mode == detail::Mode::apart && !lane->engine.tracer) {
        if (&from != lane && from.router.has_room(from.outbox.size())) {
            return &from.outbox.push(lane->number, errand, key, sender, type);
        }
        if (&from == lane && from.router.has_room(from.queue.size())) {
            return &from.queue.push(errand, key, sender, type);
        }
    }
    return lane->enqueue(errand, key, sender, type);
}

}  // namespace

[[gnu::flatten]] void* Actor::reserve(const meta::MessageDescription& type, Route route) const {
    detail::Envelope* entry = new_entry(*this, type, route);
    return entry == nullptr ? nullptr : entry->message();
}

void Actor::enqueue(const meta::MessageDescription& type, void* message, Route route) const {
    if (detail::Envelope* entry = new_entry(*this, type, route)) {
        detail::MessageQueue::fill(*entry, message);
    }
}

void Actor::send(AnyMessage message, Route route) const {
    if (message.type() == nullptr) {
        throw Error{"cannot send an empty message"};
    }
    enqueue(*message.type(), message.data(), route);
}

Ticket Actor::schedule(double seconds, const meta::MessageDescription& type, void* message) const {
    if (std::isnan(seconds)) {
        throw Error{fmt::format("the delay of {} must be a number of seconds", type.name)};
    }
    Lane* lane = lane_of(*this);
    if (lane == nullptr) {
        return {};
    }
    if (!detail::exists(*this)) {
        lane->here().router.count_dropped();
        return {};
    }
    // It is kept by the lane that sets it, so that the ticket works there.
    if (lane->foreign()) {
        lane = lane->engine.acting();
    }
    // A delay that passed through a float may lie a hair above a whole number of steps.
    const detail::Clock& clock = lane->engine.clock;
    const double steps = seconds * clock.steps_per_second;
    const double whole = std::clamp(std::ceil(steps - std::min(steps * 2e-7, 0.25)), 1.0, 1e18);

    AnyMessage kept{type, message};
    detail::Booking& booking =
        lane->tickets.book(detail::address_of(*this), lane->lifecycle.current());
    booking.message = std::move(kept);
    booking.cause = detail::running_cause();
    if (detail::Tracer* tracer = lane->engine.tracer.get()) {
        booking.origin =
            std::make_unique<detail::Origin>(tracer->origin(booking.owner, booking.other));
    }
    lane->tickets.schedule(booking,
                           clock.ticks + (steps > 1 ? static_cast<std::uint64_t>(whole) : 1));
    return detail::Access::handle<Ticket>(lane->anchor, booking.key);
}

bool Actor::deliver(const meta::MessageDescription& type, void* message) const {
    Lane* lane = lane_of(*this);
    if (lane == nullptr) {
        return false;
    }
    if (detail::is_foreign(*this)) {
        detail::refuse_across_lanes(*this, fmt::format("call {} on", type.name),
                                    "use send, and answer with another message");
    }
    const detail::Address sender = lane->here().lifecycle.current();
    if (detail::needs_alone(*this)) {
        const detail::Alone alone{lane->engine.world};
        return lane->router.call(key_, sender, type, message);
    }
    if (lane->hidden() || lane->dormancy.hides(key_)) {
        lane->here().router.count_dropped();
        return false;
    }
    const bool handled = lane->router.call(key_, sender, type, message);
    lane->engine.conclude();
    return handled;
}

}  // namespace troupe

#include "core/engine.hpp"

#include <troupe/core/messages.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::detail {

Tickets::Tickets(Lane& lane) : lane_{lane}, actors_{lane.actors} {}

Booking& Tickets::book(Address owner, Address other) {
    Booking& booking = reserve(last_serial_ + 1);
    ++last_serial_;
    assign(booking, owner, other);
    return booking;
}

Booking& Tickets::reserve(Key serial) {
    if (free_.empty()) {
        if (slot_of(bookings_.size()) != bookings_.size()) {
            throw Error{
                fmt::format("a lane holds at most {} timers and listeners", bookings_.size())};
        }
        free_.push_back(static_cast<std::uint32_t>(bookings_.size()));
        bookings_.emplace_back();
    }
    const std::uint32_t slot = free_.back();
    free_.pop_back();

    bookings_[slot].key = serial << slot_bits | slot;
    return bookings_[slot];
}

void Tickets::assign(Booking& reserved, Address owner, Address other) {
    const std::uint32_t slot = slot_of(reserved.key);
    reserved.owner = owner;
    reserved.other = other;
    if (owner.lane == lane_.number) {
        reserved.next = std::exchange(actors_.extras(slot_of(owner.key)).first_ticket, slot);
        if (reserved.next != no_slot) {
            bookings_[reserved.next].previous = slot;
        }
    }
}

void Tickets::connect(Key listener) {
    Booking* booking = find(listener);
    if (booking == nullptr) {
        return;
    }
    Lane& source = lane_.engine.lane(booking->other.lane);
    if (source.actors.find_existing(booking->other.key) != nullptr) {
        booking->link = source.links.add(booking->other.key, *booking->hears,
                                         {.listener = lane_.address(listener)});
        booking->has_link = true;
        return;
    }
    if (booking->hears->id == message_description<Destroyed>().id) {
        const Destroyed death{source.actor(booking->other.key)};
        lane_.enqueue(Errand::listener, listener, booking->other, *booking->hears, &death);
    }
    lane_.enqueue(Errand::release, listener);
}

void Tickets::disconnect(const Booking& listener) {
    Lane& source = lane_.engine.lane(listener.other.lane);
    const auto unlink = [&source, actor = listener.other.key, type = listener.hears,
                         link = listener.link] {
        if (source.actors.find(actor) != nullptr) {
            source.links.find(slot_of(actor), *type)->erase(link);
        }
    };
    if (source.hidden()) {
        lane_.deferred.emplace_back(unlink);
    } else {
        unlink();
    }
}

void Tickets::schedule(Booking& booking, std::uint64_t due) {
    Record* owner =
        booking.owner.lane == lane_.number ? actors_.find_existing(booking.owner.key) : nullptr;
    if (owner != nullptr) {
        owner->timed = true;
    }
    booking.paused = owner != nullptr && owner->dormant;
    if (booking.paused) {
        booking.due = due - std::min(due, lane_.engine.clock.ticks);
        return;
    }
    if (alarms_.size() > 2 * bookings_.size()) {
        drop_stale_alarms();
    }
    booking.due = due;
    alarms_.emplace_back(due, booking.key);
    std::push_heap(alarms_.begin(), alarms_.end(), std::greater{});
}

void Tickets::pause_all(std::uint32_t owner, bool paused) {
    const Extras* extras = actors_.find_extras(owner);
    for (std::uint32_t slot = extras == nullptr ? no_slot : extras->first_ticket; slot != no_slot;
         slot = bookings_[slot].next) {
        if (Booking& timer = bookings_[slot]; timer.method == nullptr && timer.paused != paused) {
            schedule(timer, paused ? timer.due : lane_.engine.clock.ticks + timer.due);
        }
    }
}

bool Tickets::is_stale(Alarm alarm) {
    const Booking* timer = find(alarm.second);
    return timer == nullptr || timer->paused || timer->due != alarm.first;
}

void Tickets::drop_stale_alarms() {
    std::erase_if(alarms_, [this](Alarm alarm) { return is_stale(alarm); });
    std::make_heap(alarms_.begin(), alarms_.end(), std::greater{});
}

Key Tickets::pop_due(std::uint64_t tick) {
    while (!alarms_.empty() && alarms_.front().first <= tick) {
        std::pop_heap(alarms_.begin(), alarms_.end(), std::greater{});
        const Alarm alarm = alarms_.back();
        alarms_.pop_back();
        if (!is_stale(alarm)) {
            return alarm.second;
        }
    }
    return 0;
}

Booking* Tickets::find(Key key) {
    const std::uint32_t slot = slot_of(key);
    return slot < bookings_.size() && bookings_[slot].key == key ? &bookings_[slot] : nullptr;
}

void Tickets::cancel(Key key) {
    Booking* booking = find(key);
    if (booking == nullptr) {
        return;
    }
    if (booking->has_link) {
        disconnect(*booking);
    }
    if (booking->previous != no_slot) {
        bookings_[booking->previous].next = booking->next;
    } else if (booking->owner.lane == lane_.number) {
        actors_.extras(slot_of(booking->owner.key)).first_ticket = booking->next;
    }
    if (booking->next != no_slot) {
        bookings_[booking->next].previous = booking->previous;
    }
    *booking = {};
    free_.push_back(slot_of(key));
}

void Tickets::cancel_all(std::uint32_t owner, const Type* only) {
    const Extras* extras = actors_.find_extras(owner);
    for (std::uint32_t slot = extras == nullptr ? no_slot : extras->first_ticket;
         slot != no_slot;) {
        const Booking& booking = bookings_[slot];
        slot = booking.next;
        if (only == nullptr || booking.type == only) {
            cancel(booking.key);
        }
    }
}

void Tickets::cancel_after(Key serial) {
    if (last_serial_ == serial) {
        return;
    }
    for (const Booking& booking : bookings_) {
        if (serial_of(booking.key) > serial) {
            cancel(booking.key);
        }
    }
    // A loaded save may use their keys again.
    drop_stale_alarms();
    last_serial_ = serial;
}

std::vector<const Booking*> Tickets::all_of(std::uint32_t owner) const {
    std::vector<const Booking*> booked;
    const Extras* extras = actors_.find_extras(owner);
    for (std::uint32_t slot = extras == nullptr ? no_slot : extras->first_ticket; slot != no_slot;
         slot = bookings_[slot].next) {
        booked.push_back(&bookings_[slot]);
    }
    std::reverse(booked.begin(), booked.end());
    return booked;
}

std::vector<const Booking*> Tickets::all() const {
    std::vector<const Booking*> booked;
    for (const Booking& booking : bookings_) {
        if (booking.key != 0) {
            booked.push_back(&booking);
        }
    }
    std::sort(booked.begin(), booked.end(),
              [](const Booking* a, const Booking* b) { return a->key < b->key; });
    return booked;
}

}  // namespace troupe::detail

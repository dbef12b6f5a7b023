#include "core/tickets.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::detail {

Booking& Tickets::book(Key owner, Key other) {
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

    std::uint32_t& first = actors_.extras(slot_of(owner)).first_ticket;
    Booking& booking = bookings_[slot];
    booking.key = ++last_serial_ << slot_bits | slot;
    booking.owner = owner;
    booking.other = other;
    booking.next = first;
    if (first != no_slot) {
        bookings_[first].previous = slot;
    }
    first = slot;
    return booking;
}

void Tickets::schedule(Booking& booking, std::uint64_t due) {
    if (alarms_.size() > 2 * bookings_.size()) {
        std::erase_if(alarms_, [this](Alarm alarm) { return find(alarm.second) == nullptr; });
        std::make_heap(alarms_.begin(), alarms_.end(), std::greater{});
    }
    booking.due = due;
    alarms_.emplace_back(due, booking.key);
    std::push_heap(alarms_.begin(), alarms_.end(), std::greater{});
}

Key Tickets::pop_due(std::uint64_t tick) {
    while (!alarms_.empty() && alarms_.front().first <= tick) {
        std::pop_heap(alarms_.begin(), alarms_.end(), std::greater{});
        const Key key = alarms_.back().second;
        alarms_.pop_back();
        if (find(key) != nullptr) {
            return key;
        }
    }
    return 0;
}

Booking* Tickets::find(Key key) {
    Booking& booking = bookings_[slot_of(key)];
    return booking.key == key ? &booking : nullptr;
}

void Tickets::cancel(Key key) {
    Booking* booking = find(key);
    if (booking == nullptr) {
        return;
    }
    if (booking->has_link && actors_.find(booking->other) != nullptr) {
        links_.find(slot_of(booking->other), *booking->hears)->erase(booking->link);
    }
    (booking->previous == no_slot ? actors_.extras(slot_of(booking->owner)).first_ticket
                                  : bookings_[booking->previous].next) = booking->next;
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

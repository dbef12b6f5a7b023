#include "world/engine.hpp"

#include <troupe/core/messages.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace troupe::core {

Tickets::Tickets(Lane& lane) : lane_{lane}, actors_{lane.actors()} {}

TicketEntry& Tickets::issue(Address owner, Address other) {
    TicketEntry& ticket_entry = reserve(last_serial_ + 1);
    ++last_serial_;
    assign(ticket_entry, owner, other);
    return ticket_entry;
}

TicketEntry& Tickets::reserve(Key serial) {
    if (free_.empty()) {
        if (slot_of(ticket_entries_.size()) != ticket_entries_.size()) {
            throw Error{fmt::format("a lane holds at most {} timers and listeners",
                                    ticket_entries_.size())};
        }
        free_.push_back(static_cast<std::uint32_t>(ticket_entries_.size()));
        ticket_entries_.emplace_back();
    }
    const std::uint32_t slot = free_.back();
    free_.pop_back();

    ticket_entries_[slot].key = serial << slot_bits | slot;
    return ticket_entries_[slot];
}

void Tickets::assign(TicketEntry& reserved, Address owner, Address other) {
    const std::uint32_t slot = slot_of(reserved.key);
    reserved.owner = owner;
    reserved.other = other;
    if (owner.lane == lane_.number()) {
        reserved.next = std::exchange(actors_.extras(slot_of(owner.key)).first_ticket, slot);
        if (reserved.next != no_slot) {
            ticket_entries_[reserved.next].previous = slot;
        }
    }
}

void Tickets::connect(Key listener) {
    TicketEntry* ticket_entry = find(listener);
    if (ticket_entry == nullptr) {
        return;
    }
    Lane& source = lane_.engine().lanes().at(ticket_entry->other.lane);
    if (source.actors().find_existing(ticket_entry->other.key) != nullptr) {
        ticket_entry->link = source.links().add(ticket_entry->other.key, *ticket_entry->hears,
                                                {.listener = lane_.address(listener)});
        ticket_entry->has_link = true;
        return;
    }
    if (ticket_entry->hears->id == message_description<Destroyed>().id) {
        const Destroyed death{source.actor(ticket_entry->other.key)};
        lane_.enqueue(EntryKind::listener, listener, ticket_entry->other, *ticket_entry->hears,
                      &death);
    }
    lane_.enqueue(EntryKind::release, listener);
}

void Tickets::disconnect(const TicketEntry& listener) {
    Lane& source = lane_.engine().lanes().at(listener.other.lane);
    const auto unlink = [&source, actor = listener.other.key, type = listener.hears,
                         link = listener.link] {
        if (source.actors().find(actor) != nullptr) {
            source.links().find(slot_of(actor), *type)->erase(link);
        }
    };
    if (source.hidden()) {
        lane_.round().deferred.emplace_back(unlink);
    } else {
        unlink();
    }
}

void Tickets::schedule(TicketEntry& ticket_entry, std::uint64_t due) {
    Record* owner = ticket_entry.owner.lane == lane_.number()
                        ? actors_.find_existing(ticket_entry.owner.key)
                        : nullptr;
    if (owner != nullptr) {
        owner->set(Record::timed, true);
    }
    ticket_entry.paused = owner != nullptr && owner->is(Record::dormant);
    if (ticket_entry.paused) {
        ticket_entry.due = due - std::min(due, lane_.engine().clock().ticks);
        return;
    }
    if (timer_heap_.size() > 2 * ticket_entries_.size()) {
        drop_stale_timers();
    }
    ticket_entry.due = due;
    timer_heap_.emplace_back(due, ticket_entry.key);
    std::push_heap(timer_heap_.begin(), timer_heap_.end(), std::greater{});
}

void Tickets::pause_all(std::uint32_t owner, bool paused) {
    const Extras* extras = actors_.find_extras(owner);
    for (std::uint32_t slot = extras == nullptr ? no_slot : extras->first_ticket; slot != no_slot;
         slot = ticket_entries_[slot].next) {
        if (TicketEntry& timer = ticket_entries_[slot];
            timer.method == nullptr && timer.paused != paused) {
            schedule(timer, paused ? timer.due : lane_.engine().clock().ticks + timer.due);
        }
    }
}

void Tickets::hasten(const std::function<bool(const TicketEntry&)>& chosen) {
    for (TicketEntry& timer : ticket_entries_) {
        if (timer.key != 0 && timer.method == nullptr && !timer.paused &&
            timer.due > lane_.engine().clock().ticks && chosen(timer)) {
            schedule(timer, timer.due - 1);
        }
    }
}

bool Tickets::is_stale(HeapEntry heap_entry) {
    const TicketEntry* timer = find(heap_entry.second);
    return timer == nullptr || timer->paused || timer->due != heap_entry.first;
}

void Tickets::drop_stale_timers() {
    std::erase_if(timer_heap_, [this](HeapEntry heap_entry) { return is_stale(heap_entry); });
    std::make_heap(timer_heap_.begin(), timer_heap_.end(), std::greater{});
}

Key Tickets::pop_due(std::uint64_t tick) {
    while (!timer_heap_.empty() && timer_heap_.front().first <= tick) {
        std::pop_heap(timer_heap_.begin(), timer_heap_.end(), std::greater{});
        const HeapEntry heap_entry = timer_heap_.back();
        timer_heap_.pop_back();
        if (!is_stale(heap_entry)) {
            return heap_entry.second;
        }
    }
    return 0;
}

TicketEntry* Tickets::find(Key key) {
    const std::uint32_t slot = slot_of(key);
    return slot < ticket_entries_.size() && ticket_entries_[slot].key == key
               ? &ticket_entries_[slot]
               : nullptr;
}

void Tickets::cancel(Key key) {
    TicketEntry* ticket_entry = find(key);
    if (ticket_entry == nullptr) {
        return;
    }
    if (ticket_entry->has_link) {
        disconnect(*ticket_entry);
    }
    if (ticket_entry->previous != no_slot) {
        ticket_entries_[ticket_entry->previous].next = ticket_entry->next;
    } else if (ticket_entry->owner.lane == lane_.number()) {
        actors_.extras(slot_of(ticket_entry->owner.key)).first_ticket = ticket_entry->next;
    }
    if (ticket_entry->next != no_slot) {
        ticket_entries_[ticket_entry->next].previous = ticket_entry->previous;
    }
    *ticket_entry = {};
    free_.push_back(slot_of(key));
}

void Tickets::cancel_all(std::uint32_t owner, const Type* only) {
    const Extras* extras = actors_.find_extras(owner);
    for (std::uint32_t slot = extras == nullptr ? no_slot : extras->first_ticket;
         slot != no_slot;) {
        const TicketEntry& ticket_entry = ticket_entries_[slot];
        slot = ticket_entry.next;
        if (only == nullptr || ticket_entry.type == only) {
            cancel(ticket_entry.key);
        }
    }
}

void Tickets::cancel_after(Key serial) {
    if (last_serial_ == serial) {
        return;
    }
    for (const TicketEntry& ticket_entry : ticket_entries_) {
        if (serial_of(ticket_entry.key) > serial) {
            cancel(ticket_entry.key);
        }
    }
    // A loaded save may reuse the keys of the cancelled timers.
    drop_stale_timers();
    last_serial_ = serial;
}

std::vector<const TicketEntry*> Tickets::all_of(std::uint32_t owner) const {
    std::vector<const TicketEntry*> found;
    const Extras* extras = actors_.find_extras(owner);
    for (std::uint32_t slot = extras == nullptr ? no_slot : extras->first_ticket; slot != no_slot;
         slot = ticket_entries_[slot].next) {
        found.push_back(&ticket_entries_[slot]);
    }
    std::reverse(found.begin(), found.end());
    return found;
}

std::vector<const TicketEntry*> Tickets::all() const {
    std::vector<const TicketEntry*> found;
    for (const TicketEntry& ticket_entry : ticket_entries_) {
        if (ticket_entry.key != 0) {
            found.push_back(&ticket_entry);
        }
    }
    std::sort(found.begin(), found.end(),
              [](const TicketEntry* a, const TicketEntry* b) { return a->key < b->key; });
    return found;
}

Ticket set_timer(Actor target, Address sender, double seconds, AnyMessage message) {
    Lane* lane = lane_of(target);
    if (!ext::exists(target)) {
        lane->here().router().count_dropped();
        return {};
    }
    // The lane that sets a timer keeps it, so that the ticket works in that lane.
    if (lane->foreign()) {
        lane = lane->engine().lanes().acting();
    }
    // A delay that passed through a float may lie slightly above a whole number of steps.
    const Clock& clock = lane->engine().clock();
    const double steps = seconds * clock.steps_per_second;
    const double whole = std::clamp(std::ceil(steps - std::min(steps * 2e-7, 0.25)), 1.0, 1e18);

    TicketEntry& ticket_entry = lane->tickets().issue(address_of(target), sender);
    ticket_entry.message = std::move(message);
    ticket_entry.cause = ext::running_cause();
    if (Tracer* tracer = lane->engine().tracer()) {
        ticket_entry.origin =
            std::make_unique<Origin>(tracer->origin(ticket_entry.owner, ticket_entry.other));
    }
    lane->tickets().schedule(ticket_entry,
                             clock.ticks + (steps > 1 ? static_cast<std::uint64_t>(whole) : 1));
    return Access::handle<Ticket>(lane->anchor(), ticket_entry.key);
}

}  // namespace troupe::core

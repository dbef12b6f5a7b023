// Implements `Behaviour` and `Subsystem`, and the tickets and probes that they set up.

#include "world/engine.hpp"

#include <troupe/core/messages.hpp>
#include <troupe/ext/parallel.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe {

using core::address_of;
using core::Lane;
using core::lane_of;
using detail::Access;

void Behaviour::refuse_in_constructor() {
    throw Error{"a behaviour has no world in its constructor; use start()"};
}

Actor Behaviour::sender() const {
    Lane* lane = lane_of(actor());
    return lane == nullptr
               ? Actor{}
               : lane->engine().lanes().actor(lane->here().callbacks().activity().sender);
}

Ticket Behaviour::add_listener(Actor other, const char* method, std::string_view message) {
    ext::refuse_in_parallel_work("listen");
    core::Engine& engine = Access::engine(world());
    const core::Type& type = engine.catalog().type_of(*this);
    const std::vector<meta::Method>& methods = type.description->methods;
    const auto found = std::find_if(methods.begin(), methods.end(), [&](const meta::Method& each) {
        return each.key == method && each.role != meta::Method::Role::wrapper;
    });
    if (found == methods.end()) {
        throw Error{
            fmt::format("{}::describe must declare the method that it listens with, by "
                        "handles<>() or listens<>()",
                        type.name)};
    }
    if ((found->message == nullptr) == message.empty()) {
        throw Error{"listen takes a message's name exactly when its method takes an AnyMessage"};
    }
    const meta::MessageDescription& heard =
        found->message == nullptr ? engine.catalog().message(message) : *found->message;

    Lane& lane = *lane_of(actor());
    Lane* source = lane_of(other);
    const bool same_world = source != nullptr && &source->engine() == &engine;
    if (other.alive() && !same_world) {
        throw Error{"cannot listen to an actor of another world"};
    }
    // An actor that another lane has just made may not be published yet.
    const bool may_hear = same_world && (ext::exists(other) || source->hidden() ||
                                         heard.id == detail::message_description<Destroyed>().id);
    if (!Access::live(*this) || !may_hear) {
        return {};
    }
    core::TicketEntry& ticket_entry = lane.tickets().issue(address_of(actor()), address_of(other));
    ticket_entry.type = &type;
    ticket_entry.method = &*found;
    ticket_entry.hears = &heard;
    if (source->hidden()) {
        engine.lanes().run_exclusively(
            [&lane, key = ticket_entry.key] { lane.tickets().connect(key); });
    } else {
        lane.tickets().connect(ticket_entry.key);
    }
    return Access::handle<Ticket>(lane.anchor(), ticket_entry.key);
}

void Subsystem::write(std::function<void()> change) {
    core::Engine& engine = Access::engine(world());
    if (ext::in_parallel_work()) {
        ext::after_parallel_work([this, change = std::move(change)] { write(change); });
    } else if (engine.exchange().buffering()) {
        engine.main().here().round().deferred.push_back(std::move(change));
    } else {
        change();
    }
}

bool Ticket::active() const {
    Lane* lane = lane_of(*this);
    if (lane != nullptr && lane->foreign()) {
        throw Error{fmt::format(R"(only the lane "{}", which made this ticket, can ask about it)",
                                lane->name())};
    }
    const core::TicketEntry* ticket_entry = lane == nullptr ? nullptr : lane->tickets().find(key_);
    return ticket_entry != nullptr &&
           ext::exists(lane->engine().lanes().actor(ticket_entry->owner));
}

void Ticket::cancel() const {
    if (Lane* lane = lane_of(*this);
        lane != nullptr && (lane->hidden() || ext::in_parallel_work())) {
        lane->engine().lanes().run_exclusively([*this] { cancel(); });
    } else if (const core::TicketEntry* ticket_entry =
                   lane == nullptr ? nullptr : lane->tickets().find(key_);
               ticket_entry != nullptr && (ticket_entry->owner.lane != lane->number() ||
                                           !lane->dormancy().hides(ticket_entry->owner.key))) {
        lane->tickets().cancel(key_);
    }
}

detail::Tap::Tap(Actor actor, const meta::MessageDescription& type) : actor_{actor}, type_{type} {
    if (!actor.alive()) {
        throw Error{fmt::format("a probe for {} needs a living actor", type.name)};
    }
    ext::refuse_in_parallel_work("make a probe");
    core::require_own_lane(actor, "probe", "make the probe between steps");
    lane_of(actor)->links().add(Access::key(actor), type, {.tap = this});
}

detail::Tap::~Tap() {
    Lane* lane = lane_of(actor_);
    if (lane != nullptr && lane->actors().find(Access::key(actor_)) != nullptr) {
        lane->links().find(slot_of(actor_), type_)->remove_if([this](const core::Link& link) {
            return link.tap == this;
        });
    }
}

}  // namespace troupe

// Behaviours, and the handles on what they set up.

#include "core/engine.hpp"

#include <troupe/core/messages.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe {

using detail::Access;
using detail::Errand;
using detail::Lane;
using detail::lane_of;

World& Behaviour::world() const {
    Lane* lane = lane_of(actor_);
    if (lane == nullptr) {
        throw Error{"a behaviour has no world in its constructor; use start()"};
    }
    return lane->engine.world;
}

Actor Behaviour::sender() const {
    const Lane* lane = lane_of(actor_);
    return lane == nullptr ? Actor{} : lane->actor(lane->router.sender());
}

Ticket Behaviour::add_listener(Actor other, const char* method, std::string_view message) {
    detail::Engine& engine = Access::engine(world());
    const detail::Type& type = engine.type_of(*this);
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
        found->message == nullptr ? engine.catalog.message(message) : *found->message;

    Lane& lane = *lane_of(actor_);
    if (other.alive() && lane_of(other) != &lane) {
        throw Error{"cannot listen to an actor of another world"};
    }
    const bool missed_death =
        lane_of(other) == &lane && heard.id == detail::message_description<Destroyed>().id;
    if (!live_ || (!other.alive() && !missed_death)) {
        return {};
    }
    detail::Booking& booking = lane.tickets.book(Access::key(actor_), Access::key(other));
    booking.type = &type;
    booking.method = &*found;
    booking.hears = &heard;
    if (other.alive()) {
        booking.link = lane.links.add(booking.other, heard, {.listener = booking.key});
        booking.has_link = true;
    } else {
        const Destroyed death{other};
        lane.router.enqueue(Errand::listener, booking.key, booking.other, heard, &death);
        lane.queue.push(Errand::release, booking.key);
    }
    return Access::handle<Ticket>(&lane.anchor, booking.key);
}

bool Ticket::active() const {
    Lane* lane = lane_of(*this);
    return lane != nullptr && lane->tickets.find(key_) != nullptr;
}

void Ticket::cancel() const {
    if (Lane* lane = lane_of(*this)) {
        lane->tickets.cancel(key_);
    }
}

detail::Tap::Tap(Actor actor, const meta::MessageDescription& type) : actor_{actor}, type_{type} {
    if (!actor.alive()) {
        throw Error{fmt::format("a probe for {} needs a living actor", type.name)};
    }
    lane_of(actor)->links.add(Access::key(actor), type, {.tap = this});
}

detail::Tap::~Tap() {
    Lane* lane = lane_of(actor_);
    if (lane != nullptr && lane->actors.find(Access::key(actor_)) != nullptr) {
        lane->links.find(slot_of(Access::key(actor_)), type_)->remove_if([this](const Link& link) {
            return link.tap == this;
        });
    }
}

}  // namespace troupe

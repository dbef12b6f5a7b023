#include "core/engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace troupe {

using detail::Access;
using detail::Lane;
using detail::lane_of;
using detail::Life;
using detail::Lifecycle;
using detail::no_slot;
using detail::Record;
using detail::slot_of;

namespace {

/// Its record while it can be read, which is until its behaviours have stopped.
const Record* readable(const Actor& actor) {
    Lane* lane = lane_of(actor);
    const Record* record = lane == nullptr ? nullptr : lane->actors.find(Access::key(actor));
    return record == nullptr || record->life == Life::ghost ? nullptr : record;
}

Lane& lane_to_change(const Actor& actor, std::string_view change) {
    if (!actor.alive()) {
        throw Error{
            fmt::format("cannot {} a {} actor", change, actor == Actor{} ? "null" : "dead")};
    }
    return *lane_of(actor);
}

/// The same for a change that only actors in the tree allow.
Lane& lane_to_reshape(const Actor& actor, std::string_view change) {
    Lane& lane = lane_to_change(actor, change);
    if (readable(actor)->subsystem) {
        throw Error{fmt::format("cannot {} {}, which is a subsystem", change, actor.path())};
    }
    return lane;
}

/// A subsystem's properties need no type before them.
detail::Property find_property(const Actor& actor, std::string_view name) {
    const Record& record = *readable(actor);
    if (!record.subsystem) {
        return lane_of(actor)->engine.catalog.property(name);
    }
    const detail::Type& type = *record.table->types.front();
    if (name.starts_with(type.name) && name.substr(type.name.size()).starts_with('.')) {
        name.remove_prefix(type.name.size() + 1);
    }
    const meta::Field* field = type.field(name);
    if (field == nullptr) {
        throw Error{detail::no_such_field(*type.description, name)};
    }
    return {&type, field};
}

[[noreturn]] void refuse_absent(const Actor& actor, const detail::Type& type) {
    throw Error{fmt::format("{} has no {}", actor.path(), type.name)};
}

}  // namespace

bool Actor::alive() const {
    Lane* lane = lane_of(*this);
    return lane != nullptr && lane->actors.find_alive(key_) != nullptr;
}

std::uint64_t Actor::id() const {
    return std::uint64_t{lane()} << detail::serial_bits | detail::serial_of(key_);
}

unsigned Actor::lane() const {
    return anchor_ == nullptr ? 0 : anchor_->number;
}

std::string Actor::name() const {
    return readable(*this) == nullptr ? std::string{} : anchor_->lane->names.name(slot_of(key_));
}

void Actor::set_name(std::string_view name) const {
    Lane& lane = lane_to_reshape(*this, "rename");
    detail::check_name(name);
    lane.names.leave(slot_of(key_));
    lane.names.enter(slot_of(key_), name);
}

std::string Actor::path() const {
    return readable(*this) == nullptr ? std::string{} : anchor_->lane->names.path(slot_of(key_));
}

Actor Actor::parent() const {
    if (readable(*this) == nullptr) {
        return {};
    }
    const std::uint32_t parent = anchor_->lane->actors.families()[slot_of(key_)].parent;
    return parent == no_slot ? Actor{} : detail::actor_in_slot(*anchor_, parent);
}

std::vector<Actor> Actor::children() const {
    return alive() ? anchor_->lane->children(slot_of(key_)) : std::vector<Actor>{};
}

Actor Actor::find(std::string_view path) const {
    return readable(*this) == nullptr ? Actor{}
                                      : detail::follow_path(*anchor_->lane, slot_of(key_), path);
}

void Actor::set_parent(Actor parent, bool keep_world) const {
    Lane& lane = lane_to_reshape(*this, "reparent");
    const std::uint32_t slot = slot_of(key_);
    const std::uint32_t above = lane.parent_slot(parent);
    const std::span<const detail::Family> families = lane.actors.families();
    if (families[slot].parent == above) {
        return;
    }
    for (std::uint32_t elder = above; elder != no_slot; elder = families[elder].parent) {
        if (elder == slot) {
            throw Error{fmt::format("cannot put {} under {}, which is itself or its descendant",
                                    path(), parent.path())};
        }
    }
    if (above != no_slot && families[above].depth >= families[slot].depth) {
        const std::uint32_t descent = families[above].depth + 1 - families[slot].depth;
        lane.actors.walk(slot, [&](std::uint32_t member) {
            lane.engine.check_depth(families[member].depth + descent);
        });
    }
    const auto relink = [&] {
        lane.names.leave(slot);
        lane.actors.unlink(slot);
        lane.actors.link(slot, above);
        lane.names.enter(slot);
    };
    if (lane.engine.tree_hooks == nullptr) {
        relink();
        return;
    }
    {
        const Lifecycle::Hold hold{lane.lifecycle};
        lane.engine.tree_hooks->reparent(*this, parent, keep_world, std::cref(relink));
    }
    lane.engine.conclude();
}

bool Actor::has_tag(std::string_view tag) const {
    return readable(*this) != nullptr && anchor_->lane->tags.has(slot_of(key_), tag);
}

std::vector<std::string> Actor::tags() const {
    const detail::Extras* extras =
        readable(*this) == nullptr ? nullptr : anchor_->lane->actors.find_extras(slot_of(key_));
    return extras != nullptr && extras->tags ? *extras->tags : std::vector<std::string>{};
}

void Actor::add_tag(std::string_view tag) const {
    lane_to_reshape(*this, "tag").tags.add(slot_of(key_), tag);
}

void Actor::remove_tag(std::string_view tag) const {
    lane_to_reshape(*this, "untag").tags.remove(slot_of(key_), tag);
}

Behaviour* Actor::behaviour(const meta::BehaviourDescription& type) const {
    const Record* record = readable(*this);
    return record == nullptr ? nullptr : anchor_->lane->actors.behaviour(*record, type);
}

Behaviour& Actor::attach(const meta::BehaviourDescription& type) const {
    Lane& lane = lane_to_reshape(*this, "add a behaviour to");
    {
        const Lifecycle::Hold hold{lane.lifecycle};
        lane.lifecycle.add(key_, lane.engine.catalog.type(type), false);
    }
    lane.engine.conclude();
    Behaviour* added = behaviour(type);
    if (added == nullptr) {
        throw Error{fmt::format("{} was removed or destroyed as it started", type.name)};
    }
    return *added;
}

void Actor::detach(const meta::BehaviourDescription& type) const {
    Lane& lane = lane_to_reshape(*this, "remove a behaviour from");
    if (behaviour(type) != nullptr) {
        lane.lifecycle.remove(key_, lane.engine.catalog.type(type));
        lane.engine.conclude();
    }
}

void Actor::set(std::string_view property, const Value& value) const {
    Lane& lane = lane_to_change(*this, "set a property of");
    const auto [type, field] = find_property(*this, property);
    if (field->state) {
        throw Error{fmt::format("{} is state, which only its behaviour writes", property)};
    }
    Behaviour* owner = behaviour(*type->description);
    if (owner == nullptr && !field->well_known) {
        refuse_absent(*this, *type);
    }
    Value checked = value;
    detail::CodeSource source{lane.engine};
    try {
        detail::check_value(*field, checked, source);
    } catch (const Error& error) {
        throw Error{fmt::format("cannot set {} of {}: {}", property, path(), error.what())};
    }
    {
        const Lifecycle::Hold hold{lane.lifecycle};
        detail::write_field(*field,
                            owner != nullptr ? owner : &lane.lifecycle.add(key_, *type, true),
                            checked, *this);
    }
    lane.engine.conclude();
}

Value Actor::value(std::string_view property) const {
    if (readable(*this) == nullptr) {
        return {};
    }
    const auto [type, field] = find_property(*this, property);
    const Behaviour* owner = behaviour(*type->description);
    if (owner == nullptr && !field->well_known) {
        refuse_absent(*this, *type);
    }
    return owner == nullptr ? Value{} : detail::read_field(*field, owner);
}

void Actor::destroy() const {
    if (alive()) {
        Lane& lane = lane_to_reshape(*this, "destroy");
        lane.lifecycle.destroy(key_);
        lane.engine.conclude();
    }
}

void* Actor::enqueue(const meta::MessageDescription& type, Route route) const {
    Lane* lane = lane_of(*this);
    return lane == nullptr ? nullptr
                           : lane->router.enqueue(static_cast<detail::Errand>(route), key_,
                                                  lane->lifecycle.current(), type);
}

void Actor::send(AnyMessage message, Route route) const {
    if (message.type() == nullptr) {
        throw Error{"cannot send an empty message"};
    }
    if (void* place = enqueue(*message.type(), route)) {
        message.type()->move(place, message.data());
    }
}

Ticket Actor::schedule(double seconds, const meta::MessageDescription& type, void* message) const {
    if (std::isnan(seconds)) {
        throw Error{fmt::format("the delay of {} must be a number of seconds", type.name)};
    }
    Lane* lane = lane_of(*this);
    if (!alive()) {
        if (lane != nullptr) {
            lane->router.count_dropped();
        }
        return {};
    }
    // A delay that passed through a float may lie a hair above a whole number of steps.
    const detail::Clock& clock = lane->engine.clock;
    const double steps = seconds * clock.steps_per_second;
    const double whole = std::clamp(std::ceil(steps - std::min(steps * 2e-7, 0.25)), 1.0, 1e18);

    AnyMessage kept{type, message};
    detail::Booking& booking = lane->tickets.book(key_, lane->lifecycle.current());
    booking.message = std::move(kept);
    if (lane->tracer) {
        booking.origin =
            std::make_unique<detail::Origin>(lane->tracer->origin(key_, booking.other));
    }
    lane->tickets.schedule(booking,
                           clock.ticks + (steps > 1 ? static_cast<std::uint64_t>(whole) : 1));
    return Access::handle<Ticket>(anchor_, booking.key);
}

bool Actor::deliver(const meta::MessageDescription& type, void* message) const {
    Lane* lane = lane_of(*this);
    if (lane == nullptr) {
        return false;
    }
    const bool handled = lane->router.call(key_, type, message);
    lane->engine.conclude();
    return handled;
}

}  // namespace troupe

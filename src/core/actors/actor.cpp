#include "actors/actor_access.hpp"
#include "actors/properties.hpp"
#include "core/exclusive_lock.hpp"
#include "reflect/registry_data.hpp"

#include <algorithm>
#include <cmath>

namespace troupe {

using core::Callbacks;
using core::in_hidden_lane;
using core::Lane;
using core::lane_of;
using core::lane_to_change_tree;
using core::no_slot;
using core::slot_of;
using core::visible_table;

namespace {

/// Null if the actor has no tags.
const std::vector<std::string>* tags_of(const Actor& actor) {
    if (in_hidden_lane(actor)) {
        const core::LaneSnapshot::Entry* entry = core::published(actor);
        return entry == nullptr ? nullptr : entry->tags.get();
    }
    const core::Record* record = core::readable(actor);
    const core::Extras* extras =
        record == nullptr ? nullptr : lane_of(actor)->actors().find_extras(slot_of(actor));
    return extras == nullptr ? nullptr : extras->tags.get();
}

[[TROUPE_NEVER_INLINE]] Behaviour* behaviour_across_lanes(const Actor& actor,
                                                          const meta::BehaviourDescription& type) {
    if (core::is_foreign(actor)) {
        core::refuse_across_lanes(actor, fmt::format("get the {} of", type.name),
                                  "send it a message, or read it with has, peek or value");
    }
    const core::Table* table = visible_table(actor);
    const int place = table == nullptr ? -1 : table->place(type);
    return place < 0 ? nullptr : core::reachable(actor, *table, place);
}

/// Returns null if the message is to be dropped.
detail::Envelope* new_entry(const Actor& to, const meta::MessageDescription& type, Route route) {
    Lane* lane = lane_of(to);
    if (lane == nullptr) {
        return nullptr;
    }
    const auto kind = static_cast<detail::EntryKind>(route);
    const detail::Key key = detail::Access::key(to);
    if (core::running_slice != nullptr) [[unlikely]] {
        return core::running_slice->enqueue(*lane, kind, key, type);
    }
    const detail::Address sender = lane->here().callbacks().current();
    return lane->enqueue(kind, key, sender, type);
}

void note_relabelled(Lane& lane, Actor actor) {
    lane.snapshot().touch(slot_of(detail::Access::key(actor)));
    if (core::Hooks& hooks = lane.engine().hooks(); !hooks.relabelled.empty()) {
        {
            const Callbacks::Deferral deferral{lane.callbacks()};
            hooks.emit(hooks.relabelled, actor);
        }
        lane.engine().conclude();
    }
}

}  // namespace

bool Actor::alive() const {
    Lane* lane = lane_of(*this);
    if (lane == nullptr || lane->hidden()) {
        return lane != nullptr && lane->snapshot().find(key_) != nullptr;
    }
    return lane->actors().find_alive(key_) != nullptr && !lane->dormancy().hides(key_);
}

bool Actor::away() const {
    Lane* lane = lane_of(*this);
    if (lane == nullptr || lane->hidden()) {
        return lane != nullptr && lane->snapshot().is_away(key_);
    }
    const core::Record* record = lane->actors().find(key_);
    return record != nullptr && record->life() == core::Life::away && !lane->dormancy().unloading();
}

std::uint64_t Actor::id() const {
    return std::uint64_t{lane()} << core::serial_bits | detail::serial_of(key_);
}

unsigned Actor::lane() const {
    return anchor_ == nullptr ? 0 : anchor_->number;
}

std::string Actor::name() const {
    if (visible_table(*this) == nullptr) {
        return {};
    }
    Lane& lane = *anchor_->lane;
    return lane.hidden() ? lane.snapshot().name(slot_of(key_)) : lane.names().name(slot_of(key_));
}

void Actor::set_name(std::string_view name) const {
    Lane& lane = lane_to_change_tree(*this, "rename");
    core::check_name(name);
    lane.names().leave(slot_of(key_));
    lane.names().enter(slot_of(key_), name);
    note_relabelled(lane, *this);
}

std::string Actor::path() const {
    if (visible_table(*this) == nullptr) {
        return {};
    }
    Lane& lane = *anchor_->lane;
    return lane.hidden() ? lane.snapshot().path(slot_of(key_)) : lane.names().path(slot_of(key_));
}

Actor Actor::look_up_parent(detail::Anchor* anchor, detail::Key key) {
    const Actor actor{anchor, key};
    return visible_table(actor) == nullptr ? Actor{} : core::parent_of(actor);
}

std::vector<Actor> Actor::children() const {
    if (!alive()) {
        return {};
    }
    if (!in_hidden_lane(*this)) {
        return anchor_->lane->children(slot_of(key_));
    }
    std::vector<Actor> found;
    {
        const core::ExclusiveLock lock{anchor_->lane->engine().world()};
        found = children();
    }
    std::erase_if(found, [](Actor child) { return !child; });
    return found;
}

Actor Actor::find(std::string_view path) const {
    return visible_table(*this) == nullptr
               ? Actor{}
               : core::follow_path(anchor_->lane->engine(), *this, path);
}

void Actor::set_parent(Actor parent, bool keep_world) const {
    Lane& lane = lane_to_change_tree(*this, "reparent", "send it SetParent");
    const std::uint32_t slot = slot_of(key_);
    const std::uint32_t above = lane.parent_slot(parent);
    const std::span<const core::TreeLinks> tree_links = lane.actors().tree_links();
    if (tree_links[slot].parent == above) {
        return;
    }
    for (std::uint32_t upper = above; upper != no_slot; upper = tree_links[upper].parent) {
        if (upper == slot) {
            throw Error{fmt::format("cannot put {} under {}, which is itself or its descendant",
                                    path(), parent.path())};
        }
    }
    if (above != no_slot && lane.actors().depth(above) >= lane.actors().depth(slot)) {
        const std::uint32_t descent = lane.actors().depth(above) + 1 - lane.actors().depth(slot);
        lane.actors().walk(slot, [&](std::uint32_t member) {
            lane.check_depth(lane.actors().depth(member) + descent);
        });
    }
    core::Hooks& hooks = lane.engine().hooks();
    {
        const Callbacks::Deferral deferral{lane.callbacks()};
        for (core::TreeListener* listener : hooks.tree) {
            listener->reparenting(*this, parent, keep_world);
        }
        lane.names().leave(slot);
        lane.actors().unlink(slot);
        lane.actors().link(slot, above);
        lane.names().enter_retrying_name(slot);
        lane.snapshot().touch(slot);
        if (lane.actors().record(slot).is(core::Record::dormant) ||
            (above != no_slot && lane.actors().record(above).is(core::Record::dormant))) {
            lane.dormancy().suspend(slot, false);
        }
        for (core::TreeListener* listener : hooks.tree) {
            listener->reparented(*this);
        }
        hooks.emit(hooks.reparented, *this);
    }
    lane.engine().conclude();
}

bool Actor::has_tag(std::string_view tag) const {
    const std::vector<std::string>* tags = tags_of(*this);
    return tags != nullptr && std::binary_search(tags->begin(), tags->end(), tag);
}

std::vector<std::string> Actor::tags() const {
    const std::vector<std::string>* tags = tags_of(*this);
    return tags != nullptr ? *tags : std::vector<std::string>{};
}

void Actor::add_tag(std::string_view tag) const {
    Lane& lane = lane_to_change_tree(*this, "tag");
    lane.tags().add(slot_of(key_), tag);
    note_relabelled(lane, *this);
}

void Actor::remove_tag(std::string_view tag) const {
    Lane& lane = lane_to_change_tree(*this, "untag");
    lane.tags().remove(slot_of(key_), tag);
    note_relabelled(lane, *this);
}

void Actor::destroy() const {
    core::refuse_in_slice(*this, "destroy", "send it Destroy");
    Lane* lane = lane_of(*this);
    if (detail::is_open(anchor_)) {
        lane->actors().prefetch(slot_of(key_));
    }
    if (lane != nullptr && lane->mode() == core::Mode::single && !core::is_subsystem(key_) &&
        !lane->dormancy().unloading() && lane->actors().find_alive(key_) != nullptr) [[likely]] {
        lane->lifecycle().destroy_and_settle(key_);
        lane->engine().conclude();
        return;
    }
    if (lane != nullptr && lane->foreign() && !core::is_subsystem(key_)) {
        lane->engine().lanes().run_exclusively([lane, key = key_] {
            if (lane->actors().find_existing(key) != nullptr) {
                lane->lifecycle().destroy(key);
            }
        });
    } else if (ext::exists(*this)) {
        (away() ? *lane : lane_to_change_tree(*this, "destroy")).lifecycle().destroy(key_);
        lane->engine().conclude();
    }
}

bool Actor::holds(const meta::BehaviourDescription& type) const {
    return ext::has(*this, type);
}

Behaviour* Actor::behaviour(const meta::BehaviourDescription& type) const {
    Lane* lane = lane_of(*this);
    if (lane == nullptr) {
        return nullptr;
    }
    if (core::is_beyond_slice(*this)) [[unlikely]] {
        core::refuse_in_slice(*this, fmt::format("get the {} of", type.name),
                              "send it a message, or read it with has, peek or value");
    }
    if (lane->mode() != core::Mode::single && core::running_lane != lane) [[unlikely]] {
        return behaviour_across_lanes(*this, type);
    }
    const core::Record* record = lane->actors().find(key_);
    return record == nullptr ||
                   (record->is(core::Record::dormant) && core::is_hidden_by_unload(*lane, *record))
               ? nullptr
               : lane->actors().behaviour(slot_of(key_), type);
}

Behaviour& Actor::attach(const meta::BehaviourDescription& type) const {
    Lane& lane = lane_to_change_tree(*this, "add a behaviour to");
    {
        const Callbacks::Deferral deferral{lane.callbacks()};
        lane.composer().add(key_, lane.engine().catalog().type(type), false);
    }
    lane.engine().conclude();
    Behaviour* added = behaviour(type);
    if (added == nullptr) {
        throw Error{fmt::format("{} was removed or destroyed as it started", type.name)};
    }
    return *added;
}

void Actor::detach(const meta::BehaviourDescription& type) const {
    Lane& lane = lane_to_change_tree(*this, "remove a behaviour from");
    if (behaviour(type) != nullptr) {
        lane.composer().remove(key_, lane.engine().catalog().type(type));
        lane.engine().conclude();
    }
}

bool Actor::has(std::string_view type) const {
    Lane* lane = lane_of(*this);
    const meta::BehaviourDescription* found =
        lane == nullptr
            ? nullptr
            : detail::Access::data(lane->engine().catalog().registry()).types.behaviours.find(type);
    return found != nullptr && holds(*found);
}

void Actor::add(std::string_view type) const {
    Lane& lane = lane_to_change_tree(*this, "add a behaviour to");
    static_cast<void>(attach(*lane.engine().catalog().behaviour(type).description));
}

void Actor::remove(std::string_view type) const {
    if (has(type)) {
        detach(*lane_of(*this)->engine().catalog().behaviour(type).description);
    }
}

const void* Actor::field(const meta::BehaviourDescription& type, const void* member,
                         std::size_t size) const {
    return core::peek_field(*this, type, member, size);
}

void Actor::set(std::string_view property, const Value& value) const {
    core::set_property(*this, property, value);
}

Value Actor::value(std::string_view property) const {
    return core::read_property(*this, property);
}

[[TROUPE_INLINE_CALLEES]] void* Actor::reserve(const meta::MessageDescription& type,
                                               Route route) const {
    // A shortcut for a message to another lane. The router would do the same.
    if (Lane* lane = lane_of(*this); lane != nullptr && lane->hidden() &&
                                     core::running_slice == nullptr && !lane->engine().tracer() &&
                                     !lane->engine().sharing().is_client()) {
        if (Lane& from = lane->here(); from.router().has_room(from.outbox().size())) {
            return from.outbox().append(lane->number(), static_cast<detail::EntryKind>(route), key_,
                                        from.callbacks().current(), type);
        }
    }
    detail::Envelope* entry = new_entry(*this, type, route);
    return entry == nullptr ? nullptr : entry->message();
}

void Actor::enqueue(const meta::MessageDescription& type, void* message, Route route) const {
    if (detail::Envelope* entry = new_entry(*this, type, route)) {
        core::MessageQueue::fill(*entry, message);
    }
}

void Actor::send(AnyMessage message, Route route) const {
    if (message.type() == nullptr) {
        throw Error{"cannot send an empty message"};
    }
    enqueue(*message.type(), message.data(), route);
}

Ticket Actor::schedule(double seconds, const meta::MessageDescription& type, void* message) const {
    core::refuse_in_slice(*this, "set a timer for");
    if (std::isnan(seconds)) {
        throw Error{fmt::format("the delay of {} must be a number of seconds", type.name)};
    }
    Lane* lane = lane_of(*this);
    if (lane == nullptr) {
        return {};
    }
    return core::set_timer(*this, lane->here().callbacks().current(), seconds,
                           AnyMessage{type, message});
}

bool Actor::deliver(const meta::MessageDescription& type, void* message) const {
    core::refuse_in_slice(*this, "call", "use send");
    Lane* lane = lane_of(*this);
    if (lane == nullptr) {
        return false;
    }
    if (core::is_foreign(*this)) {
        core::refuse_across_lanes(*this, fmt::format("call {} on", type.name),
                                  "use send, and answer with another message");
    }
    const detail::Address sender = lane->here().callbacks().current();
    if (core::needs_exclusive_lock(*this)) {
        const core::ExclusiveLock lock{lane->engine().world()};
        return lane->deliverer().call(key_, sender, type, message);
    }
    if (lane->hidden() || lane->dormancy().hides(key_)) {
        lane->here().router().count_dropped();
        return false;
    }
    const bool handled = lane->deliverer().call(key_, sender, type, message);
    lane->engine().conclude();
    return handled;
}

}  // namespace troupe

// An actor's place in the tree, its name and its tags.

#include "core/actor_access.hpp"
#include "core/alone.hpp"

#include <algorithm>

namespace troupe {

using detail::in_hidden_lane;
using detail::Lane;
using detail::lane_of;
using detail::lane_to_reshape;
using detail::Lifecycle;
using detail::no_slot;
using detail::slot_of;
using detail::visible_table;

namespace {

/// Null if it has none.
const std::vector<std::string>* tags_of(const Actor& actor) {
    if (in_hidden_lane(actor)) {
        const detail::Directory::Entry* entry = detail::published(actor);
        return entry == nullptr ? nullptr : entry->tags.get();
    }
    const detail::Record* record = detail::readable(actor);
    const detail::Extras* extras =
        record == nullptr ? nullptr : lane_of(actor)->actors.find_extras(slot_of(record->key));
    return extras == nullptr ? nullptr : extras->tags.get();
}

}  // namespace

bool Actor::alive() const {
    Lane* lane = lane_of(*this);
    if (lane == nullptr || lane->hidden()) {
        return lane != nullptr && lane->directory.find(key_) != nullptr;
    }
    return lane->actors.find_alive(key_) != nullptr && !lane->dormancy.hides(key_);
}

bool Actor::away() const {
    Lane* lane = lane_of(*this);
    if (lane == nullptr || lane->hidden()) {
        return lane != nullptr && lane->directory.is_away(key_);
    }
    const detail::Record* record = lane->actors.find(key_);
    return record != nullptr && record->life == detail::Life::away && !lane->dormancy.stowing();
}

std::uint64_t Actor::id() const {
    return std::uint64_t{lane()} << detail::serial_bits | detail::serial_of(key_);
}

unsigned Actor::lane() const {
    return anchor_ == nullptr ? 0 : anchor_->number;
}

std::string Actor::name() const {
    if (visible_table(*this) == nullptr) {
        return {};
    }
    const Lane& lane = *anchor_->lane;
    return lane.hidden() ? lane.directory.name(slot_of(key_)) : lane.names.name(slot_of(key_));
}

void Actor::set_name(std::string_view name) const {
    Lane& lane = lane_to_reshape(*this, "rename");
    detail::check_name(name);
    lane.names.leave(slot_of(key_));
    lane.names.enter(slot_of(key_), name);
    lane.directory.touch(slot_of(key_));
}

std::string Actor::path() const {
    if (visible_table(*this) == nullptr) {
        return {};
    }
    const Lane& lane = *anchor_->lane;
    return lane.hidden() ? lane.directory.path(slot_of(key_)) : lane.names.path(slot_of(key_));
}

Actor Actor::parent() const {
    return visible_table(*this) == nullptr ? Actor{} : detail::parent_of(*this);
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
        const detail::Alone alone{anchor_->lane->engine.world};
        found = children();
    }
    std::erase_if(found, [](Actor child) { return !child; });
    return found;
}

Actor Actor::find(std::string_view path) const {
    return visible_table(*this) == nullptr
               ? Actor{}
               : detail::follow_path(anchor_->lane->engine, *this, path);
}

void Actor::set_parent(Actor parent, bool keep_world) const {
    Lane& lane = lane_to_reshape(*this, "reparent", "send it SetParent");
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
        lane.names.enter_anew(slot);
        lane.directory.touch(slot);
        if (lane.actors.record(slot).dormant ||
            (above != no_slot && lane.actors.record(above).dormant)) {
            lane.dormancy.suspend(slot, false);
        }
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
    const std::vector<std::string>* tags = tags_of(*this);
    return tags != nullptr && std::binary_search(tags->begin(), tags->end(), tag);
}

std::vector<std::string> Actor::tags() const {
    const std::vector<std::string>* tags = tags_of(*this);
    return tags != nullptr ? *tags : std::vector<std::string>{};
}

void Actor::add_tag(std::string_view tag) const {
    Lane& lane = lane_to_reshape(*this, "tag");
    lane.tags.add(slot_of(key_), tag);
    lane.directory.touch(slot_of(key_));
}

void Actor::remove_tag(std::string_view tag) const {
    Lane& lane = lane_to_reshape(*this, "untag");
    lane.tags.remove(slot_of(key_), tag);
    lane.directory.touch(slot_of(key_));
}

void Actor::destroy() const {
    Lane* lane = lane_of(*this);
    if (lane != nullptr && lane->foreign() && !detail::is_subsystem(key_)) {
        lane->engine.when_alone([lane, key = key_] {
            if (lane->actors.find_existing(key) != nullptr) {
                lane->lifecycle.destroy(key);
            }
        });
    } else if (detail::exists(*this)) {
        (away() ? *lane : lane_to_reshape(*this, "destroy")).lifecycle.destroy(key_);
        lane->engine.conclude();
    }
}

}  // namespace troupe

#include "replica_table.hpp"

#include "authority.hpp"

#include <troupe/core/world.hpp>
#include <troupe/ext/grabbing.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::net {
namespace {

/// `path` leads from the replicated actor to the behaviour's actor.
std::string muted_name(const std::string& path, const Behaviour& behaviour) {
    return path + ':' + ext::name_in_files(behaviour.world(), ext::type_of(behaviour));
}

}  // namespace

Pose Entry::pose() const {
    const Hierarchy* own = place();
    return own == nullptr ? Pose{} : Pose{own->position(), own->rotation()};
}

void ReplicaTable::note_instance(Actor top, const Prefab& prefab) {
    if (auto* first = top.get<Replicated>(); first == nullptr) {
        const std::scoped_lock lock{instances_mutex_};
        plain_instances_[top] = prefab;
    } else {
        first->prefab_ = ext::prefab_key(net_.world(), prefab);
        each_below(top, [top](Actor actor, const std::string& path) {
            if (auto* self = actor.get<Replicated>(); self != nullptr && actor != top) {
                self->top_ = top;
                self->origin_ = path;
            }
            return true;
        });
    }
}

void ReplicaTable::note_origin(Replicated& self) {
    if (self.restored() || !self.prefab_.empty() || !self.origin_.empty()) {
        return;
    }
    std::unique_lock lock{instances_mutex_};
    const auto instance = plain_instances_.extract(self.actor());
    lock.unlock();
    if (instance) {
        note_instance(self.actor(), instance.mapped());
    } else if (self.dormant()) {
        // While a region loads, what it has made is dormant, and its other children are not.
        Actor above = self.actor();
        for (; ext::is_dormant(above); above = above.parent()) {
            self.origin_.insert(0, '/' + path_segment(above, ext::is_dormant));
        }
        self.top_ = above;
        self.of_region_ = true;
    } else if (!ext::is_stepping(self.world())) {
        scene_ids_.note_scene();
        self.origin_ = scene_ids_.to_shared(self.actor().path());
    }
}

std::vector<std::size_t> ReplicaTable::muted_in(const Replicated& self) {
    std::vector<std::size_t> places;
    const std::size_t count = self.muted_.empty() ? 0 : ext::types_of(self.actor()).size();
    for (std::size_t place = 0; place < count; ++place) {
        const Behaviour& behaviour = ext::behaviour_at(self.actor(), place);
        if (!behaviour.enabled && is_muted(self, behaviour)) {
            places.push_back(place);
        }
    }
    return places;
}

bool ReplicaTable::is_muted(const Replicated& self, const Behaviour& behaviour) {
    const std::string ending = muted_name(behaviour.actor() == self.actor() ? "." : "", behaviour);
    return std::ranges::any_of(self.muted_,
                               [&ending](const auto& name) { return name.ends_with(ending); });
}

void ReplicaTable::set_enabled(Replicated& self, Behaviour& behaviour, bool enabled) {
    std::erase(self.muted_, muted_name(".", behaviour));
    behaviour.enabled = enabled;
}

void ReplicaTable::give_to_peer(Actor player, std::uint32_t peer) {
    each_below(player, [peer](Actor actor, const std::string& /*path*/) {
        if (auto* self = actor.get<Replicated>()) {
            self->owner_ = peer;
            self->of_player_ = true;
        }
        return true;
    });
}

void ReplicaTable::enrol(Replicated& self, std::uint32_t id) {
    self.id_ = id;
    living_[self.actor()] = &self;
    unwanted_.erase(self.actor());
    if (id == 0) {
        if (is_unwanted(self.actor())) {
            unwanted_.insert(self.actor());
        }
        unassigned_.push_back(self.actor());
        return;
    }
    if (Entry& entry = entries_[id]; entry.self != &self) {
        entry = {.actor = self.actor(), .self = &self, .id = id};
        entry.watch.reset(entry.pose());
        note_loan(entry);
    }
    if (away_.erase(id) > 0 && net_.role() == NetRole::client) {
        stale_.push_back(id);
    }
}

void ReplicaTable::note_loan(const Entry& entry) {
    loans_.erase(entry.id);
    if (net_.role() == NetRole::host && entry.self->owner_ != 0) {
        loans_[entry.id] = {.placed = entry.pose().position,
                            .types = ext::types_of(entry.actor).data(),
                            .values = ext::mechanism_values(entry.actor)};
    }
}

void ReplicaTable::remove(const Away& leaving, const Replicated* self, std::uint32_t id,
                          LastFields last_fields) {
    const Actor actor = leaving.actor;
    if (const auto found = living_.find(actor); found != living_.end() && found->second == self) {
        living_.erase(found);
        departed_.insert(actor);
    }
    if (const auto found = entries_.find(id);
        found != entries_.end() && found->second.self == self) {
        if (found->second.announced) {
            gone_.push_back({id, found->second.awake_for, std::move(last_fields)});
        }
        if (actor.away() && net_.role() != NetRole::alone) {
            away_[id] = leaving;
        }
        loans_.erase(id);
        moving_.erase(id);
        entries_.erase(found);
    }
}

void ReplicaTable::forget_departed() {
    plain_instances_.clear();
    for (const Actor actor : std::exchange(departed_, {})) {
        unwanted_.erase(actor);
    }
}

void ReplicaTable::forget_ids() {
    for (auto& [id, entry] : std::exchange(entries_, {})) {
        if (entry.actor) {
            enrol(*entry.self, 0);
        }
    }
    moving_.clear();
    gone_.clear();
    away_.clear();
    stale_.clear();
    loans_.clear();
}

bool ReplicaTable::moves_here(Actor actor) const {
    const auto self = living_.find(actor);
    if (self == living_.end() || !actor) {
        return false;
    }
    const auto entry = entries_.find(self->second->id_);
    return self->second->owner_ == net_.peer() ||
           (entry != entries_.end() && entry->second.claims > 0);
}

// This inspects the actors and not the table, since their first messages precede their enrolment.
bool ReplicaTable::is_unwanted(Actor actor) const {
    if (!actor) {
        return unwanted_.contains(actor);
    }
    for (; actor; actor = actor.parent()) {
        if (const auto* self = actor.get<Replicated>();
            self != nullptr && self->id_ == 0 && !self->prefab_.empty()) {
            return true;
        }
    }
    return false;
}

Entry* ReplicaTable::find(std::uint32_t id) {
    const auto found = entries_.find(id);
    return found != entries_.end() && found->second.actor ? &found->second : nullptr;
}

Entry* ReplicaTable::find(Actor actor) {
    const auto* self = actor.get<Replicated>();
    return self == nullptr ? nullptr : find(self->id_);
}

void ReplicaTable::set_owner(Entry& entry, std::uint32_t owner) {
    if (std::exchange(entry.self->owner_, owner) != owner) {
        stop_moving(entry);
        // Each peer counts its own steps, and a host receives an actor's poses from its owner, so
        // the old owner's stamp no longer applies.
        if (net_.role() == NetRole::host) {
            entry.stamp.reset();
        }
        note_loan(entry);
        apply_authority(*entry.self);
    }
}

void ReplicaTable::apply_authority(Replicated& self) {
    const bool is_client = net_.role() == NetRole::client;
    const PeerRelation relation{
        .is_host = !is_client,
        .is_owner = self.is_mine(),
        .has_grabbed = is_client && !self.of_player_ && moves_here(self.actor())};
    if (relation.is_host && relation.is_owner && self.muted_.empty() && self.forwarding_.empty()) {
        return;
    }
    const std::vector<std::string> before = std::exchange(self.muted_, {});
    each_below(self.actor(), [&](Actor actor, const std::string& path) {
        if (actor != self.actor() && actor.has<Replicated>()) {
            return false;
        }
        // The actor's index among its siblings may change before authority is next applied.
        const std::string own_path =
            path.find('#') == std::string::npos ? path : '#' + std::to_string(actor.id());
        for (std::size_t place = 0; place < ext::types_of(actor).size(); ++place) {
            Behaviour& behaviour = ext::behaviour_at(actor, place);
            const std::string name = muted_name(own_path, behaviour);
            behaviour.enabled = behaviour.enabled || std::ranges::count(before, name) > 0;
            if (behaviour.enabled && !runs_here(behaviour, net_, relation, actor == self.actor())) {
                behaviour.enabled = false;
                self.muted_.push_back(name);
            }
        }
        return true;
    });

    for (const Ticket& ticket : std::exchange(self.forwarding_, {})) {
        ticket.cancel();
    }
    if (is_client && (relation.is_owner || self.open)) {
        for (const std::string& message : net_.remote()) {
            self.forwarding_.push_back(self.listen<&Replicated::forward>(self.actor(), message));
        }
    }
    if (!is_client && !relation.is_owner) {
        for (const std::string& message : messages_for_owner(self.actor(), net_)) {
            self.forwarding_.push_back(self.listen<&Replicated::forward>(self.actor(), message));
        }
    }
}

void ReplicaTable::apply_authority_to_all() {
    for (auto& [id, entry] : entries_) {
        apply_authority(*entry.self);
    }
    for (const Actor actor : unassigned_) {
        if (auto* self = actor.get<Replicated>()) {
            apply_authority(*self);
        }
    }
}

void ReplicaTable::move_towards(Entry& entry, const Pose& pose, std::uint64_t stamp) {
    if (entry.stamp && stamp <= *entry.stamp) {
        return;
    }
    // Interpolation takes a little longer than an update, so a late update does not stall the
    // actor.
    constexpr float slack = 1.5F;
    entry.steps_total = static_cast<float>(interval()) * slack;
    entry.steps_elapsed = 0;
    entry.stamp = stamp;
    entry.from = entry.pose();
    entry.to = pose;
    moving_.insert(entry.id);
}

void ReplicaTable::put(Entry& entry, const Pose& pose, std::uint64_t stamp) {
    stop_moving(entry);
    entry.stamp = stamp;
    if (entry.pose() != pose) {
        set_pose(entry, pose);
    }
}

void ReplicaTable::set_pose(Entry& entry, const Pose& pose) {
    const auto loan = loans_.find(entry.id);
    // The host's logic has set a mechanism, and the host is about to take that back.
    if (loan != loans_.end() && !entry.self->of_player_ &&
        loan->second.values != ext::mechanism_values(entry.actor)) {
        return;
    }
    entry.actor.add<Hierarchy>().set_pose(pose.position, pose.rotation);
    const bool is_accepted = ext::note_remote_pose(entry.actor);
    if (loan != loans_.end()) {
        loan->second.placed = entry.pose().position;
        loan->second.values =
            is_accepted ? std::optional{ext::mechanism_values(entry.actor)} : std::nullopt;
    }
}

Pose ReplicaTable::destination_of(const Entry& entry) const {
    return moving_.contains(entry.id) ? entry.to : entry.pose();
}

void ReplicaTable::stop_moving(Entry& entry) {
    moving_.erase(entry.id);
}

void ReplicaTable::move_all() {
    std::erase_if(moving_, [this](std::uint32_t id) {
        Entry* entry = find(id);
        if (entry == nullptr) {
            return true;
        }
        entry->steps_elapsed += 1;
        const float share = entry->steps_elapsed / entry->steps_total;
        const auto& [from, to] = std::tie(entry->from, entry->to);
        const Pose now = share >= 1
                             ? to
                             : Pose{glm::mix(glm::dvec3{from.position}, glm::dvec3{to.position},
                                             static_cast<double>(share)),
                                    glm::slerp(from.rotation, to.rotation, share)};
        set_pose(*entry, now);
        return share >= 1;
    });
}

std::uint64_t ReplicaTable::interval() const {
    const double steps = net_.world().steps_per_second() / std::max(net_.updates_per_second, 0.1F);
    return steps > 1 ? std::llround(steps) : 1;
}

}  // namespace troupe::net

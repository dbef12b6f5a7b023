#include "roster.hpp"

#include <troupe/behaviours/region.hpp>
#include <troupe/scene/scene.hpp>

#include <algorithm>

namespace troupe::net {
namespace {

bool lacks_id(Actor actor) {
    const auto* self = actor.get<Replicated>();
    return self != nullptr && ReplicaTable::id_of(*self) == 0;
}

}  // namespace

Roster::Roster(Session& session)
    : session_{session},
      replicas_{session.replicas},
      on_dormancy_{ext::on_dormancy(session.world, [this](Actor /*actor*/, bool dormant) {
          if (!dormant) {
              is_stirred_ = true;
          }
      })} {}

void Roster::begin_snapshot() {
    waiting_.clear();
    waiting_ids_.clear();
    loaded_on_host_.clear();
    strays_.clear();
    incomplete_.clear();
    authored_.reset();
    for (const auto& [id, entry] : replicas_.entries()) {
        unconfirmed_.insert(id);
    }
    for (const auto& [id, away] : replicas_.away()) {
        unconfirmed_.insert(id);
    }
}

void Roster::announce(std::uint32_t id, const Announcement& announcement) {
    using enum Announcement::Origin;
    if (id == 0 || announcement.origin > region) {
        throw MalformedBytes{"an announcement has no id, or no known origin"};
    }
    unconfirmed_.erase(id);
    // An actor is announced again when its region brings it back on the host.
    if (replicas_.find(id) != nullptr || replicas_.away().contains(id) || waiting_.contains(id)) {
        return;
    }
    const Actor top =
        announcement.top.empty() ? Actor{} : session_.values.resolve(announcement.top);
    Actor found;
    if (announcement.origin == region) {
        waiting_[id] = announcement;
        waiting_ids_[{announcement.top, announcement.source}] = id;
        is_stirred_ = true;
        return;
    }
    if (announcement.origin == scene) {
        found = find_authored(announcement.source);
    } else if (announcement.origin == instance && top) {
        found = find_below(session_.world, top, announcement.source);
    }
    assign(id, lacks_id(found) ? found : make(announcement));
}

Actor Roster::find_authored(const std::string& path) {
    if (!authored_) {
        authored_.emplace();
        for (const Actor actor : replicas_.unassigned()) {
            if (const auto* self = actor.get<Replicated>();
                self != nullptr && !ReplicaTable::origin_of(*self).of_region) {
                authored_->emplace(ReplicaTable::origin_of(*self).path, actor);
            }
        }
    }
    const auto found = authored_->find(path);
    return found == authored_->end() ? Actor{} : found->second;
}

/// The actor's whole state follows, which gives it its other behaviours.
Actor Roster::make(const Announcement& announcement) const {
    World& world = session_.world;
    const Actor parent = session_.values.resolve(announcement.parent);
    const SpawnOptions options{
        .name = announcement.name, .parent = parent, .lane = parent ? "" : announcement.lane};
    if (announcement.origin == Announcement::Origin::prefab) {
        if (const Prefab prefab = find_prefab(announcement.source)) {
            const Actor made = world.spawn(prefab, options);
            made.add<Replicated>();
            return made;
        }
        session_.warn_once("the host has spawned \"" + printable(announcement.source) +
                           "\", which is no prefab here, so only its replicated actors are made");
    } else if (const Actor own = find_below(world, parent, announcement.name);
               own && own.name() == announcement.name && !own.has<Replicated>()) {
        // The host has added `Replicated` to an actor that every peer has.
        own.add<Replicated>();
        return own;
    }
    return world.spawn<Replicated>(options);
}

/// The host may have loaded a prefab's file from code, or with a region.
Prefab Roster::find_prefab(const std::string& key) const {
    World& world = session_.world;
    Prefab prefab = ext::loaded_prefab(world, key);
    if (const std::string file = prefab ? "" : ext::file_from_scene(world, key);
        !file.empty() && ext::is_game_file(world, file)) {
        prefab = load_prefab(world, file);
    }
    return prefab;
}

void Roster::assign(std::uint32_t id, Actor actor) {
    if (auto* self = actor.get<Replicated>()) {
        replicas_.enrol(*self, id);
    }
}

/// The host sent the actor's state before this client had the actor, so it must be sent again.
void Roster::assign_late(std::uint32_t id, Actor actor) {
    const auto announcement = waiting_.extract(id);
    waiting_ids_.erase({announcement.mapped().top, announcement.mapped().source});
    assign(id, actor);
    replicas_.stale().push_back(id);
    is_stirred_ = true;
}

void Roster::note_region(std::string reference, bool is_loaded_on_host) {
    if (is_loaded_on_host) {
        loaded_on_host_.insert(std::move(reference));
    } else {
        loaded_on_host_.erase(reference);
    }
}

void Roster::note_parent(std::uint32_t id, const Entry* entry, std::optional<Actor> parent) {
    strays_.erase(id);
    if (entry != nullptr || !parent) {
        return;
    }
    Actor region;
    if (const auto waiting = waiting_.find(id); waiting != waiting_.end()) {
        region = session_.values.resolve(waiting->second.top);
    } else if (const auto away = replicas_.away().find(id); away != replicas_.away().end()) {
        region = away->second.region;
    }
    if (region && !ext::is_within(*parent, region)) {
        strays_[id] = region;
    }
}

bool Roster::needs(Actor region) const {
    return std::ranges::any_of(strays_,
                               [region](const auto& each) { return each.second == region; });
}

Actor Roster::forget(std::uint32_t id) {
    strays_.erase(id);
    incomplete_.erase(id);
    if (const auto waiting = waiting_.extract(id)) {
        waiting_ids_.erase({waiting.mapped().top, waiting.mapped().source});
    }
    if (const auto away = replicas_.away().extract(id)) {
        return away.mapped().actor;
    }
    const Entry* entry = replicas_.find(id);
    return entry == nullptr ? Actor{} : entry->actor;
}

void Roster::hide(Entry& entry) {
    entry.is_asleep = true;
    entry.is_behind = true;
    entry.actor.set("visible", false);
}

std::vector<std::uint32_t> Roster::tidy() {
    authored_.reset();
    for (const std::uint32_t id : std::exchange(unconfirmed_, {})) {
        replicas_.away().erase(id);
        if (auto entry = replicas_.entries().extract(id); entry && entry.mapped().actor) {
            replicas_.enrol(*entry.mapped().self, 0);
        }
    }
    for (const Actor actor : std::exchange(replicas_.unassigned(), {})) {
        if (lacks_id(actor) && settle(*actor.get<Replicated>())) {
            replicas_.unassigned().push_back(actor);
        }
    }
    std::vector<std::uint32_t> wanted;
    if (is_stirred_.exchange(false)) {
        make_missing();
        wanted.assign(incomplete_.begin(), incomplete_.end());
        incomplete_.clear();
    }
    for (const std::uint32_t id : std::exchange(replicas_.stale(), {})) {
        if (Entry* entry = replicas_.find(id)) {
            hide(*entry);
            wanted.push_back(id);
        }
    }
    return wanted;
}

/// An actor with no id came with a scene, a prefab or a region, or a local behaviour spawned it.
bool Roster::settle(Replicated& self) {
    const ReplicaTable::Origin origin = ReplicaTable::origin_of(self);
    const std::string region = origin.of_region ? session_.values.reference_to(origin.top) : "";
    if (const auto id = waiting_ids_.find({region, origin.path}); id != waiting_ids_.end()) {
        assign_late(id->second, self.actor());
    } else if (!origin.of_region || loaded_on_host_.contains(region)) {
        self.actor().destroy();
    } else {
        self.actor().set("visible", false);
        return true;
    }
    return false;
}

/// Makes each announced actor that is still missing although its region has loaded here.
void Roster::make_missing() {
    std::vector<std::uint32_t> missing;
    for (const auto& [id, announcement] : waiting_) {
        if (const auto* region = session_.values.resolve(announcement.top).get<Region>();
            region != nullptr && region->loaded()) {
            missing.push_back(id);
        }
    }
    for (const std::uint32_t id : missing) {
        try {
            assign_late(id, make(waiting_.at(id)));
        } catch (const std::runtime_error& error) {
            forget(id);
            session_.warn_of_refusal(error.what());
        }
    }
}

}  // namespace troupe::net

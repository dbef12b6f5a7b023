#include "mirror.hpp"

#include <troupe/behaviours/camera.hpp>
#include <troupe/behaviours/region.hpp>

#include <algorithm>
#include <ranges>

namespace troupe::net {

void Mirror::begin_snapshot() {
    is_in_snapshot_ = true;
    // They hold the numbers of fields, which the snapshot gives anew.
    refused_.clear();
}

bool Mirror::receive(Op op, std::uint32_t id, std::uint64_t stamp, ByteReader& in) {
    Entry* entry = replicas_.find(id);
    if (op == Op::field) {
        take_field(entry, in);
    } else if (op == Op::parent || op == Op::wake) {
        place(id, stamp, op == Op::wake, in);
    } else if (op == Op::labels) {
        take_labels(entry, in);
    } else if (op == Op::behaviours) {
        take_behaviours(entry, in);
    } else if (op == Op::destroy) {
        to_destroy_.push_back(roster_.forget(id));
    } else if (op != Op::sleep) {
        return false;
    } else if (entry != nullptr) {
        Roster::hide(*entry);
    }
    return true;
}

void Mirror::place(std::uint32_t id, std::uint64_t stamp, bool wakes, ByteReader& in) {
    const std::uint64_t misses = session_.values.misses();
    const Actor parent = session_.values.read_actor(in);
    const bool has_parent = session_.values.misses() == misses;
    const Pose pose = read_exact(in);
    Entry* entry = replicas_.find(id);
    roster_.note_parent(id, entry, has_parent ? std::optional{parent} : std::nullopt);
    if (entry == nullptr) {
        return;
    }
    if (!has_parent) {
        roster_.note_incomplete(id);
        Roster::hide(*entry);
        if (ext::behaviours_of<Region>(session_.world).empty()) {
            session_.warn_once(entry->actor.path() +
                               " is hidden, since its parent exists only on the host; give the "
                               "parent Replicated too");
        }
        return;
    }
    if (wakes && std::exchange(entry->is_behind, false)) {
        catching_up_.insert(id);
    }
    if (wakes && std::exchange(entry->is_asleep, false)) {
        entry->actor.set("visible", nullptr);
    } else if (entry->is_asleep) {
        // It was hidden for want of its earlier parent.
        replicas_.stale().push_back(id);
    }
    if (entry->actor.parent() != parent) {
        new_parents_.emplace_back(entry->actor, parent);
    } else if (replicas_.moves_here(entry->actor) && !is_in_snapshot_) {
        return;
    }
    replicas_.put(*entry, pose, stamp);
    entry->watch.reset(pose);
}

void Mirror::take_labels(const Entry* entry, ByteReader& in) {
    std::string name{in.text()};
    std::set<std::string_view> tags;
    for (std::uint64_t left = in.varint(); left > 0; --left) {
        tags.insert(in.text());
    }
    if (entry == nullptr) {
        return;
    }
    new_names_.emplace_back(entry->actor, std::move(name));
    for (const std::string& tag : entry->actor.tags()) {
        if (tags.erase(tag) == 0) {
            entry->actor.remove_tag(tag);
        }
    }
    for (const std::string_view tag : tags) {
        entry->actor.add_tag(tag);
    }
}

/// Only what the host has changed is changed here, so a client keeps what it has added for itself.
void Mirror::take_behaviours(Entry* entry, ByteReader& in) {
    std::vector<std::pair<std::string, bool>> listed;
    for (std::uint64_t left = in.varint(); left > 0; --left) {
        std::string name{in.text()};
        listed.emplace_back(std::move(name), in.flag());
    }
    if (entry == nullptr) {
        return;
    }
    World& world = session_.world;
    const Actor actor = entry->actor;
    const auto before = std::exchange(entry->hosts_behaviours, {{listed.begin(), listed.end()}});
    const auto own = ext::types_of(actor);
    // The last is removed first, since a behaviour's needs come before it.
    for (const auto* type : std::vector(own.rbegin(), own.rend())) {
        const std::string& name = ext::name_in_files(world, *type);
        const bool hides = entry->is_asleep && type->well_known_rank > 0;
        if (!entry->hosts_behaviours->contains(name) && (!before || before->contains(name)) &&
            !hides && ext::get(actor, *type) != entry->self) {
            attempt([&] { ext::remove(actor, *type); });
        }
    }
    for (const auto& [name, enabled] : listed) {
        attempt([&, &name = name, enabled = enabled] {
            const meta::BehaviourDescription& type = ext::behaviour_named(world, name);
            if (!before || !ext::has(actor, type) || !before->contains(name) ||
                before->at(name) != enabled) {
                ReplicaTable::set_enabled(*entry->self, ext::add(actor, type), enabled);
            }
        });
    }
    replicas_.apply_authority(*entry->self);
}

void Mirror::take_field(const Entry* entry, ByteReader& in) {
    const std::uint32_t number = in.varint32();
    const std::uint64_t misses = session_.values.misses();
    Value value = session_.values.read(in);
    const Property property = session_.fields.find(number);
    if (entry == nullptr || (entry->is_asleep && property.field->well_known)) {
        return;
    }
    if (session_.values.misses() != misses) {
        roster_.note_incomplete(entry->id);
        return;
    }
    const bool is_old = is_in_snapshot_ || catching_up_.contains(entry->id);
    Assignment assignment{entry->actor, number, std::move(value),
                          is_old ? ext::Arrival::catching_up : ext::Arrival::news};
    try {
        assign(assignment);
    } catch (const Error&) {
        refused_.push_back(std::move(assignment));
    }
}

void Mirror::assign(const Assignment& assignment) {
    const Property property = session_.fields.find(assignment.number);
    const Causes::Arriving arriving{session_.causes(), assignment.arrival};
    const bool has_changed = session_.values.assign(assignment.actor, property, assignment.value);
    // The fields of these two decide who runs what.
    const Behaviour* holder = has_changed ? ext::get(assignment.actor, *property.type) : nullptr;
    if (auto* self = assignment.actor.get<Replicated>();
        holder != nullptr && self != nullptr &&
        (holder == self || holder == assignment.actor.get<Camera>())) {
        replicas_.apply_authority(*self);
    }
}

/// A move that would form a cycle is retried after the move that breaks the cycle.
void Mirror::reparent() {
    const auto move = [](const std::pair<Actor, Actor>& each) {
        if (each.first) {
            each.first.set_parent(each.second);
        }
    };
    const auto is_done = [&move](const std::pair<Actor, Actor>& each) {
        try {
            move(each);
            return true;
        } catch (const Error&) {
            return false;
        }
    };
    while (std::erase_if(new_parents_, is_done) > 0) {
    }
    for (const auto& each : std::exchange(new_parents_, {})) {
        attempt([&] { move(each); });
    }
}

void Mirror::finish_update() {
    for (const Actor actor : std::exchange(to_destroy_, {})) {
        actor.destroy();
    }
    for (const auto& each : std::exchange(new_names_, {})) {
        attempt([&] { rename(each.first, each.second); });
    }
    for (const Assignment& assignment : std::exchange(refused_, {})) {
        attempt([&] { assign(assignment); }, assignment.actor.path() + ": " +
                                                 session_.fields.names()[assignment.number].first +
                                                 ": ");
    }
    catching_up_.clear();
    is_in_snapshot_ = false;
}

/// Each peer chooses its own number for a name, but the same actor has the name without one.
void Mirror::rename(Actor actor, const std::string& hosts_name) {
    const std::string name = plain_name(hosts_name);
    const bool is_plain = name == hosts_name;
    const auto* self = actor.get<Replicated>();
    if (self == nullptr || name.empty() ||
        (is_plain ? actor.name() : plain_name(actor.name())) == name) {
        return;
    }
    const Actor holder = is_plain ? find_below(self->world(), actor.parent(), name) : Actor{};
    const bool gives_way = holder.has<Replicated>() && holder.name() == name;
    if (gives_way) {
        holder.set_name(name + '~');
    }
    actor.set_name(name);
    if (gives_way) {
        holder.set_name(name);
    }
}

void Mirror::attempt(const std::function<void()>& change, const std::string& subject) {
    try {
        change();
    } catch (const Error& error) {
        session_.warn_of_refusal(subject + error.what());
    }
}

}  // namespace troupe::net

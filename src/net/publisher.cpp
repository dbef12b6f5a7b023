#include "publisher.hpp"

#include <troupe/behaviours/region.hpp>
#include <troupe/core/world.hpp>
#include <troupe/spatial/spatial.hpp>

#include <algorithm>

namespace troupe::net {
namespace {

/// An actor in range goes out of range only at this multiple of the radius, so that it does not
/// flicker at the edge.
constexpr float hysteresis = 1.1F;

void write_labels(ByteWriter& ops, const Entry& entry) {
    const std::vector<std::string> tags = entry.actor.tags();
    ops.plain(Op::labels).varint(entry.id).text(entry.actor.name()).varint(tags.size());
    for (const std::string& tag : tags) {
        ops.text(tag);
    }
}

std::string region_op(const std::string& reference, bool is_loaded) {
    return ByteWriter{}.plain(Op::region).varint(0).text(reference).plain(is_loaded).bytes;
}

}  // namespace

void Publisher::publish(std::map<std::uint32_t, Peer>& peers) {
    bool has_listeners = false;
    bool visits_all = session_.net.radius.has_value();
    std::set<std::uint32_t> wanted;
    for (const auto& [number, peer] : peers) {
        has_listeners = has_listeners || peer.is_ready;
        visits_all = visits_all || (peer.is_ready && !peer.caught_up);
        wanted.insert(peer.wanted.begin(), peer.wanted.end());
    }
    std::vector<std::string> last = ops_for_gone(peers);
    if (!has_listeners) {
        return;
    }
    std::vector<Delta> all;
    for (auto& [id, entry] : session_.replicas.entries()) {
        if (Delta delta = delta_of(entry);
            visits_all || delta.is_new || delta.pose || !delta.ops.empty() || wanted.contains(id)) {
            all.push_back(std::move(delta));
        }
    }
    add_regions(last);
    for (auto& [number, peer] : peers) {
        if (peer.is_ready) {
            send_update(number, peer, all, last);
        }
    }
}

void Publisher::forget_world() {
    session_.replicas.gone().clear();
    session_.replicas.away().clear();
    regions_.clear();
}

Publisher::Delta Publisher::delta_of(Entry& entry) {
    Delta delta{.entry = &entry, .is_new = !std::exchange(entry.announced, true)};
    ByteWriter ops;
    const Pose pose = entry.pose();
    const PoseTracker::Motion motion = entry.watch.update(pose);
    const Actor parent = entry.actor.parent();
    const bool is_moved = std::exchange(entry.parent, parent) != parent;
    if (is_moved) {
        session_.values.write(ops.plain(Op::parent).varint(entry.id), parent);
        write_exact(ops, pose);
    } else if (motion == PoseTracker::Motion::rested) {
        write_exact(ops.plain(Op::pose).varint(entry.id), pose);
    } else if (motion == PoseTracker::Motion::moving) {
        delta.pose.emplace(pose);
    }
    // A new parent may change the number in the name.
    if (std::exchange(ReplicaTable::relabelled(*entry.self), false) || is_moved) {
        write_labels(ops, entry);
    }
    entry.shadow.update(entry.actor, ReplicaTable::muted_in(*entry.self), session_.fields,
                        session_.values, changes_);
    if (changes_.behaviours && !delta.is_new) {
        write_behaviours(ops, entry);
    }
    for (std::size_t index = 0; index < changes_.fields.size() && !delta.is_new; ++index) {
        write_field(ops, entry, *changes_.fields[index]);
    }
    delta.ops = std::move(ops.bytes);
    if (session_.net.radius && !entry.self->always && entry.place() != nullptr) {
        delta.position = entry.place()->world_position();
    }
    return delta;
}

/// An actor that its region has unloaded is only hidden, since it may come back.
std::vector<std::string> Publisher::ops_for_gone(std::map<std::uint32_t, Peer>& peers) {
    ReplicaTable& replicas = session_.replicas;
    std::vector<std::string> ops;
    for (const Gone& gone : std::exchange(replicas.gone(), {})) {
        if (replicas.entries().contains(gone.id)) {
            continue;
        }
        ByteWriter last;
        for (const auto& [property, value] : gone.last_fields) {
            last.plain(Op::field).varint(gone.id).varint(session_.fields.number_of(property));
            session_.values.write(last, session_.values.portable(*property.field, value));
        }
        for (auto& [number, peer] : peers) {
            if (!last.bytes.empty() && peer.is_ready && peer.caught_up &&
                (gone.awake_for & peer.peer_bit) != 0) {
                peer.waiting.push_back(last.bytes);
            }
        }
        const Op op = replicas.away().contains(gone.id) ? Op::sleep : Op::destroy;
        ops.push_back(ByteWriter{}.plain(op).varint(gone.id).bytes);
    }
    std::erase_if(replicas.away(), [&ops](const auto& each) {
        const bool has_died = !ext::exists(each.second.actor);
        if (has_died) {
            ops.push_back(ByteWriter{}.plain(Op::destroy).varint(each.first).bytes);
        }
        return has_died;
    });
    return ops;
}

void Publisher::add_regions(std::vector<std::string>& ops) {
    std::set<std::string> before = std::exchange(regions_, {});
    for (const Region* region : ext::behaviours_of<Region>(session_.world)) {
        if (region->loaded()) {
            const std::string& reference =
                *regions_.insert(session_.values.reference_to(region->actor())).first;
            if (before.erase(reference) == 0) {
                ops.push_back(region_op(reference, true));
            }
        }
    }
    for (const std::string& reference : before) {
        ops.push_back(region_op(reference, false));
    }
}

void Publisher::send_update(std::uint32_t number, Peer& peer, std::span<Delta> all,
                            const std::vector<std::string>& last) {
    const bool is_snapshot = !peer.caught_up;
    Changes changes{session_.clock};
    PosePackets poses{session_.clock};
    begin_update(peer, changes);
    for (const Delta& delta : all) {
        if (is_snapshot || delta.is_new) {
            announcement_of(*delta.entry).write(changes.add(Op::announce, delta.entry->id));
        }
    }
    add_states(number, peer, all, changes, poses);
    changes.append_each(std::exchange(peer.waiting, {}));
    if (!is_snapshot) {
        changes.append_each(last);
    }
    if (!changes.packets.empty()) {
        changes.add(Op::end, 0);
    }
    peer.caught_up = true;
    session_.send(number, std::move(changes.packets),
                  is_snapshot ? Delivery::snapshot : Delivery::reliable);
    session_.send(number, std::move(poses.packets), Delivery::unreliable);
}

void Publisher::begin_update(Peer& peer, Changes& changes) {
    if (!peer.caught_up) {
        changes.add(Op::begin, 0);
        for (const std::string& reference : regions_) {
            changes.append(region_op(reference, true));
        }
    }
    const std::vector<FieldTable::Name>& names = session_.fields.names();
    for (; peer.fields_named < names.size(); ++peer.fields_named) {
        const auto& [type, field] = names[peer.fields_named];
        changes.add(Op::name_field, 0).text(type).text(field);
    }
    if (const bool paused = session_.world.paused();
        std::exchange(peer.knows_of_pause, paused) != paused) {
        changes.add(Op::paused, 0).plain(paused);
    }
}

void Publisher::add_states(std::uint32_t number, Peer& peer, std::span<Delta> all, Changes& changes,
                           PosePackets& poses) {
    const Actor player = session_.players.all.at(number);
    const glm::vec3 eye = session_.world.subsystem<Spatial>().world_matrix(player)[3];
    const float radius = session_.net.radius.value_or(0);
    for (Delta& delta : all) {
        Entry& entry = *delta.entry;
        const bool is_known = peer.caught_up && !delta.is_new && peer.wanted.erase(entry.id) == 0;
        const bool was_awake = is_known && (entry.awake_for & peer.peer_bit) != 0;
        const bool is_awake =
            !delta.position || !player || entry.self->owner() == number ||
            glm::distance(*delta.position, eye) <= radius * (was_awake ? hysteresis : 1);
        entry.awake_for =
            is_awake ? entry.awake_for | peer.peer_bit : entry.awake_for & ~peer.peer_bit;
        if (is_awake && !was_awake) {
            changes.append(whole_state(delta));
        } else if (is_awake) {
            changes.append(delta.ops);
            if (delta.pose && entry.self->owner() != number) {
                poses.add(entry.id, *delta.pose);
            }
        } else if (was_awake || !is_known) {
            changes.add(Op::sleep, entry.id);
        }
    }
    peer.wanted.clear();
}

Announcement Publisher::announcement_of(const Entry& entry) const {
    using enum Announcement::Origin;
    const ReplicaTable::Origin origin = ReplicaTable::origin_of(*entry.self);
    Announcement made{.source = origin.path,
                      .name = plain_name(entry.actor.name()),
                      .lane = entry.actor.lane() == 0 ? "" : ext::lane_name_of(entry.actor),
                      .parent = session_.values.reference_to(entry.parent)};
    if (!origin.prefab.empty()) {
        made.origin = prefab;
        made.source = origin.prefab;
    } else if (origin.top) {
        made.origin = origin.of_region ? region : instance;
        made.top = session_.values.reference_to(origin.top);
    } else if (!origin.of_region && origin.path.starts_with('/')) {
        made.origin = scene;
    }
    return made;
}

/// It is sent in one packet, so that a behaviour that it adds has its fields before it starts.
const std::string& Publisher::whole_state(Delta& delta) const {
    if (delta.whole.empty()) {
        const Entry& entry = *delta.entry;
        ByteWriter ops;
        session_.values.write(ops.plain(Op::wake).varint(entry.id), entry.parent);
        write_exact(ops, entry.pose());
        ops.plain(Op::owner).varint(entry.id).varint(entry.self->owner());
        write_labels(ops, entry);
        write_behaviours(ops, entry);
        for (const Layout::Slot& slot : entry.shadow.layout().slots) {
            write_field(ops, entry, slot);
        }
        delta.whole = std::move(ops.bytes);
    }
    return delta.whole;
}

void Publisher::write_behaviours(ByteWriter& ops, const Entry& entry) const {
    const auto types = ext::types_of(entry.actor);
    ops.plain(Op::behaviours).varint(entry.id).varint(types.size());
    for (std::size_t place = 0; place < types.size(); ++place) {
        ops.text(ext::name_in_files(session_.world, *types[place]))
            .plain(entry.shadow.is_enabled(place));
    }
}

void Publisher::write_field(ByteWriter& ops, const Entry& entry, const Layout::Slot& slot) const {
    Value value = ext::read_field(*slot.field, &ext::behaviour_at(entry.actor, slot.place));
    session_.values.write(ops.plain(Op::field).varint(entry.id).varint(slot.number),
                          session_.values.portable(*slot.field, std::move(value)));
}

}  // namespace troupe::net

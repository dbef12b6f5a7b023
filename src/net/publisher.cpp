#include "publisher.hpp"

#include <troupe/core/world.hpp>
#include <troupe/spatial/spatial.hpp>

#include <algorithm>

namespace troupe::net {
namespace {

/// An actor in range goes out of range only at this multiple of the radius, so that it does not
/// flicker at the edge.
constexpr float hysteresis = 1.1F;

}  // namespace

void Publisher::publish(std::map<std::uint32_t, Peer>& peers) {
    const bool visits_all = session_.net.radius || std::ranges::any_of(peers, [](const auto& each) {
                                return !each.second.caught_up;
                            });
    std::vector<Delta> all;
    for (auto& [id, entry] : session_.replicas.entries()) {
        if (peers.empty()) {
            break;
        }
        if (!entry.announced && !can_announce(entry)) {
            continue;
        }
        if (Delta delta = delta_of(entry);
            visits_all || delta.is_new || delta.pose || !delta.ops.empty()) {
            all.push_back(std::move(delta));
        }
    }
    ByteWriter gone;
    for (const Gone& each : std::exchange(session_.replicas.gone(), {})) {
        const std::string ops = last_changes_of(each);
        for (auto& [number, peer] : peers) {
            if (peer.caught_up && (each.entry.awake_for & peer.peer_bit) != 0) {
                peer.waiting.bytes += ops;
            }
        }
        gone.plain(Op::destroy).varint(each.entry.id);
    }
    for (auto& [number, peer] : peers) {
        send_update(number, peer, all, gone.bytes);
    }
}

bool Publisher::can_announce(const Entry& entry) {
    const auto [prefab, top, path] = ReplicaTable::origin_of(*entry.self);
    if (!prefab.empty() || path.starts_with('/') || session_.replicas.find(top) != nullptr) {
        return true;
    }
    session_.warn_once(entry.actor.path() +
                       " is not replicated, since a client could not make it: write it in the "
                       "scene, or spawn it from a prefab whose top actor has Replicated");
    return false;
}

Publisher::Delta Publisher::delta_of(Entry& entry) {
    Delta delta{.entry = &entry, .is_new = !std::exchange(entry.announced, true)};
    ByteWriter ops;
    const Pose pose = entry.pose();
    const PoseTracker::Motion motion = entry.watch.update(pose);
    const Actor parent = entry.actor.parent();
    if (std::exchange(entry.parent, parent) != parent) {
        session_.values.write(ops.plain(Op::parent).varint(entry.id), parent);
        write_exact(ops, pose);
    } else if (motion == PoseTracker::Motion::rested) {
        write_exact(ops.plain(Op::pose).varint(entry.id), pose);
    } else if (motion == PoseTracker::Motion::moving) {
        delta.pose.emplace(pose);
    }
    note_fields(entry, ops);
    delta.ops = std::move(ops.bytes);
    if (session_.net.radius && !entry.self->always && entry.place() != nullptr) {
        delta.position = entry.place()->world_position();
    }
    return delta;
}

void Publisher::note_fields(Entry& entry, ByteWriter& ops) {
    const Values::Layout& layout = session_.values.layout_of(entry.actor);
    entry.fields.resize(layout.size());
    for (std::size_t index = 0; index < layout.size(); ++index) {
        const auto [number, place] = layout[index];
        const meta::Field& field = *session_.values.fields()[number].field;
        scratch_.bytes.clear();
        session_.values.write(scratch_.varint(number),
                              ext::read_field(field, &ext::behaviour_at(entry.actor, place)));
        if (scratch_.bytes != entry.fields[index]) {
            entry.fields[index] = scratch_.bytes;
            ops.plain(Op::field).varint(entry.id).bytes += scratch_.bytes;
        }
    }
}

std::string Publisher::last_changes_of(const Gone& gone) {
    const auto& numbered = session_.values.fields();
    ByteWriter ops;
    for (const auto& [field, value] : gone.last_fields) {
        const auto found = std::ranges::find(numbered, field, &Values::Property::field);
        scratch_.bytes.clear();
        session_.values.write(scratch_.varint(found - numbered.begin()), value);
        if (found != numbered.end() && std::ranges::count(gone.entry.fields, scratch_.bytes) == 0) {
            ops.plain(Op::field).varint(gone.entry.id).bytes += scratch_.bytes;
        }
    }
    return ops.bytes;
}

void Publisher::send_update(std::uint32_t number, Peer& peer, std::span<const Delta> all,
                            std::string_view gone) {
    const bool is_snapshot = !std::exchange(peer.caught_up, true);
    Changes changes{session_.world.steps()};
    PosePackets poses{session_.world.steps()};
    for (const Delta& delta : all) {
        if (is_snapshot || delta.is_new) {
            announce(*delta.entry, changes);
        }
    }
    const glm::vec3 eye = session_.world.subsystem<Spatial>().world_matrix(peer.player)[3];
    const float radius = session_.net.radius.value_or(0);
    for (const Delta& delta : all) {
        Entry& entry = *delta.entry;
        const bool is_known = !is_snapshot && !delta.is_new;
        const bool was_awake = is_known && (entry.awake_for & peer.peer_bit) != 0;
        const bool is_awake =
            !delta.position || !peer.player || entry.self->owner() == number ||
            glm::distance(*delta.position, eye) <= radius * (was_awake ? hysteresis : 1);
        entry.awake_for =
            is_awake ? entry.awake_for | peer.peer_bit : entry.awake_for & ~peer.peer_bit;
        if (is_awake && !was_awake) {
            wake(entry, changes);
        } else if (is_awake) {
            changes.append(delta.ops);
            if (delta.pose && entry.self->owner() != number) {
                poses.add(entry.id, *delta.pose);
            }
        } else if (was_awake || !is_known) {
            changes.add(Op::sleep, entry.id);
        }
    }
    changes.append(std::exchange(peer.waiting, {}).bytes);
    if (!changes.packets.empty() || !gone.empty() || is_snapshot) {
        changes.append(gone);
        changes.add(Op::end, 0);
    }
    session_.send(number, std::move(changes.packets),
                  is_snapshot ? Delivery::snapshot : Delivery::reliable);
    session_.send(number, std::move(poses.packets), Delivery::unreliable);
}

void Publisher::announce(const Entry& entry, Changes& changes) const {
    const auto [prefab, top, path] = ReplicaTable::origin_of(*entry.self);
    if (prefab.empty()) {
        const Entry* first = session_.replicas.find(top);
        changes.add(Op::bind, entry.id).varint(first == nullptr ? 0 : first->id).text(path);
    } else {
        ByteWriter& out = changes.add(Op::spawn, entry.id).text(prefab).text(entry.actor.name());
        session_.values.write(out, entry.parent);
    }
}

void Publisher::wake(const Entry& entry, Changes& changes) const {
    ByteWriter& out = changes.add(Op::wake, entry.id);
    session_.values.write(out, entry.parent);
    write_exact(out, entry.pose());
    changes.add(Op::owner, entry.id).varint(entry.self->owner());
    for (const std::string& field : entry.fields) {
        changes.add(Op::field, entry.id).bytes += field;
    }
}

}  // namespace troupe::net

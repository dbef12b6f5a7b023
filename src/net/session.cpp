#include "session.hpp"

#include <troupe/behaviours/grabbable.hpp>
#include <troupe/core/world.hpp>
#include <troupe/spatial/spatial.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::net {

Session::Session(Net& subsystem)
    : net{subsystem}, world{subsystem.world()}, replicas{subsystem}, values{world, replicas} {
    on_instance_ = ext::on_instance(world, [this](Actor top, const Prefab& prefab) {
        if (top.has<Replicated>()) {
            ReplicaTable::note_instance(top, ext::prefab_key(world, prefab));
        }
    });
}

Session::~Session() = default;

Session& Session::of(const Behaviour& behaviour) {
    return *behaviour.world().subsystem<Net>().session_;
}

void Session::enrol(Replicated& self) {
    net.write([this, actor = self.actor()] {
        auto* alive = actor.get<Replicated>();
        if (alive == nullptr) {
            return;
        }
        const std::uint32_t id = ReplicaTable::id_of(*alive);
        replicas.enrol(*alive, id != 0 || role == NetRole::client ? id : ++net.last_id_);
        replicas.apply_authority(*alive);
    });
}

void Session::remove(Replicated& self) {
    // A burst of particles is often an actor's last act.
    LastFields last_fields;
    const auto types = ext::types_of(self.actor());
    for (std::size_t place = 0; role == NetRole::host && place < types.size(); ++place) {
        for (const meta::Field& field : types[place]->fields) {
            if (field.replicated && types[place]->authority == meta::Authority::everywhere) {
                last_fields.emplace_back(
                    &field, ext::read_field(field, &ext::behaviour_at(self.actor(), place)));
            }
        }
    }
    net.write(
        [this, actor = self.actor(), self = &self, id = ReplicaTable::id_of(self),
         last_fields = std::move(last_fields)] { replicas.remove(actor, self, id, last_fields); });
}

void Session::notify_side(Actor actor, std::function<void(Side&, Entry&)> what) {
    net.write([this, actor, what = std::move(what)] {
        if (Entry* entry = replicas.find(actor); entry != nullptr && side_) {
            what(*side_, *entry);
        }
    });
}

std::uint16_t Session::open(bool hosts, const NetOptions& options) {
    if (world.replaying()) {
        return 0;
    }
    if (transport || role == NetRole::client) {
        throw Error{transport ? "this world is on the network already; call leave first"
                              : "this world has been a client; load the scene in a new one"};
    }
    must_join = options.required;
    transport = std::make_unique<Transport>(
        hosts, options, manifest_of(world),
        [&world = world, actor = net.actor()](const Event& event) { world.post(actor, event); });
    causes_.is_joining = !hosts;
    return transport->port();
}

void Session::close() {
    if (transport) {
        transport.reset();
        world.post(net.actor(), Event{Event::What::closed});
    }
}

void Session::take(const Event& event) {
    using enum Event::What;
    if (event.what == hosting || event.what == joining) {
        become(event.what == hosting ? NetRole::host : NetRole::client);
    } else if (event.what == turned_away) {
        warn_once("a client was turned away: " + printable(event.text));
    } else if (!side_) {
        return;
    } else if (event.what == joined) {
        side_->joined(event.peer);
    } else if (event.what == left) {
        side_->left(event.peer, event.text);
    } else if (event.what == closed) {
        side_->end(role == NetRole::host ? "the host has ended" : "this client has left");
        if (role == NetRole::host) {
            become(NetRole::alone);
        }
    } else {
        try {
            receive(event.peer, from_base64(event.text));
        } catch (const MalformedBytes& fault) {
            disconnect(event.peer, fmt::format("a packet is malformed: {}", fault.what()));
        }
    }
}

void Session::become(NetRole new_role) {
    role = new_role;
    peer = role == NetRole::client ? UINT32_MAX : 0;
    side_.reset();
    values.number_fields();
    if (role == NetRole::client) {
        replicas.forget_ids();
        side_ = make_client(*this);
    } else if (role == NetRole::host) {
        side_ = make_host(*this);
    }
    replicas.apply_authority_to_all();
}

void Session::receive(std::uint32_t from, std::string_view packet) {
    ByteReader in{packet};
    const auto kind = in.plain<Kind>();
    const std::uint64_t stamp = in.varint();
    if (kind == Kind::poses) {
        read_poses(in, [&](std::uint32_t id, const Pose& pose) {
            if (Entry* entry = replicas.find(id);
                entry != nullptr && side_->accepts_poses(from, *entry)) {
                replicas.move_towards(*entry, pose, stamp);
            }
        });
        return;
    }
    if (kind != Kind::changes) {
        throw MalformedBytes{"it is out of turn"};
    }
    while (!in.done()) {
        const auto op = in.plain<Op>();
        const std::uint32_t id = in.varint32();
        side_->receive(from, op, id, stamp, in);
    }
}

void Session::phase(Phase phase) {
    if (phase == Phase::input) {
        follow_scene();
        replicas.move_all();
        if (side_) {
            side_->tidy();
        }
    }
    if (phase == Phase::late) {
        for (const Actor object : std::exchange(dropping_, {})) {
            if (auto* grabbable = object.get<Grabbable>()) {
                grabbable->enabled = true;
            }
        }
    }
    // Publish as the next step begins, when the last step's late phase and bindings have run.
    if (phase == Phase::input && side_ && transport && world.steps() % replicas.interval() == 0) {
        side_->publish();
    }
}

/// Acts at the first step, and after each scene or save is loaded.
void Session::follow_scene() {
    const std::uint64_t loads = ext::load_count(world);
    const std::optional<std::uint64_t> before = std::exchange(loads_, loads);
    if (before == loads) {
        return;
    }
    if (before && side_) {
        side_->end(role == NetRole::host ? "the host has loaded another scene or a save"
                                         : "this client has loaded another scene or a save");
    }
    if (role == NetRole::client) {
        return;
    }
    std::vector<Actor> absent;
    for (auto& [id, entry] : replicas.entries()) {
        const bool is_player = ReplicaTable::is_of_player(*entry.self);
        if (entry.self->restored() && entry.self->owner() != 0 && is_player) {
            absent.push_back(entry.actor);
        } else if (entry.self->restored()) {
            replicas.set_owner(entry, 0);
        }
    }
    for (const Actor actor : absent) {
        actor.destroy();
    }
    if (net.host_plays && net.player && !own_player()) {
        world.broadcast(PeerJoined{0, spawn_player(0)});
    }
}

Actor Session::spawn_player(std::uint32_t owner) {
    if (!net.player) {
        return {};
    }
    try {
        SpawnOptions options{.name = fmt::format("player_{}", owner)};
        if (!net.starts.empty()) {
            const std::string& path = net.starts[owner % net.starts.size()];
            const Actor start = find_below(world, {}, path);
            if (!start) {
                throw Error{
                    fmt::format(R"(there is no actor at "{}", which is in net.starts)", path)};
            }
            options.position = world.subsystem<Spatial>().world_matrix(start)[3];
            options.rotation = world.subsystem<Spatial>().world_rotation(start);
        }
        return world.spawn(net.player, options, [owner](Actor top) {
            if (!top.has<Replicated>()) {
                throw Error{"its top actor needs the behaviour Replicated"};
            }
            ReplicaTable::give_to_peer(top, owner);
        });
    } catch (const Error& error) {
        world.log(Severity::error, fmt::format(R"(the prefab "{}" cannot be net.player: {})",
                                               net.player.name(), error.what()));
        return {};
    }
}

Actor Session::own_player() {
    for (const auto& [id, entry] : replicas.entries()) {
        if (ReplicaTable::is_of_player(*entry.self) && entry.self->owner() == 0) {
            return entry.actor;
        }
    }
    return {};
}

void Session::drop(Actor object) {
    if (auto* grabbable = object.get<Grabbable>(); grabbable != nullptr && grabbable->enabled) {
        grabbable->enabled = false;
        dropping_.push_back(object);
    }
}

bool Session::is_dropping(Actor object) const {
    return std::ranges::find(dropping_, object) != dropping_.end();
}

void Session::send(std::uint32_t to, std::vector<ByteWriter> packets, Delivery delivery) const {
    for (ByteWriter& packet : packets) {
        if (transport) {
            transport->send(to, std::move(packet.bytes), delivery);
        }
    }
}

void Session::disconnect(std::uint32_t other, const std::string& reason) {
    if (transport) {
        transport->disconnect(other, reason);
    }
    side_->left(other, reason);
}

void Session::warn_once(const std::string& text) {
    constexpr std::size_t max_warnings = 200;
    if (warned_.size() < max_warnings && warned_.insert(text).second) {
        world.log(Severity::warning, text);
    }
}

}  // namespace troupe::net

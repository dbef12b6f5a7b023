#include "session.hpp"

#include "voice_chat.hpp"

#include <troupe/core/world.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::net {
namespace {

/// A burst of particles is often an actor's last act.
LastFields last_fields_of(Actor actor) {
    LastFields last;
    const auto types = ext::types_of(actor);
    for (std::size_t place = 0; place < types.size(); ++place) {
        const std::vector<meta::Field>& fields = types[place]->fields;
        const bool shows_effects = types[place]->authority == meta::Authority::everywhere &&
                                   std::ranges::any_of(fields, [](const auto& each) {
                                       return each.state && is_sent(each);
                                   });
        for (const meta::Field& field : fields) {
            if (shows_effects && is_sent(field)) {
                last.emplace_back(Property{types[place], &field},
                                  ext::read_field(field, &ext::behaviour_at(actor, place)));
            }
        }
    }
    return last;
}

}  // namespace

Session::Session(Net& subsystem)
    : net{subsystem},
      world{subsystem.world()},
      replicas{subsystem},
      fields{world},
      values{world, replicas},
      voice_{std::make_unique<VoiceChat>(*this)} {
    hooks_ = {ext::on_instance(
                  world,
                  [this](Actor top, const Prefab& prefab) { replicas.note_instance(top, prefab); }),
              ext::on_relabelled(world,
                                 [](Actor actor) {
                                     if (auto* self = actor.get<Replicated>()) {
                                         ReplicaTable::relabelled(*self) = true;
                                     }
                                 }),
              // A paused step has no phases.
              ext::on_step(net, ext::StepStage::after_inputs, [this] {
                  if (ext::is_paused_step(world)) {
                      step();
                  }
              })};
}

Session::~Session() = default;

Session& Session::of(const Behaviour& behaviour) {
    return *behaviour.world().subsystem<Net>().session_;
}

void Session::enrol(Replicated& self) {
    replicas.note_origin(self);
    net.write([this, actor = self.actor()] {
        if (auto* alive = actor.get<Replicated>()) {
            replicas.enrol(*alive, id_for(*alive));
            replicas.apply_authority(*alive);
        }
    });
}

/// An actor that comes back with its region may have an id from before this connection.
std::uint32_t Session::id_for(const Replicated& self) {
    const std::uint32_t id = ReplicaTable::id_of(self);
    const Entry* holder = replicas.find(id);
    const bool is_held = holder != nullptr && holder->self == &self;
    if (role == NetRole::client) {
        const auto away = replicas.away().find(id);
        return is_held || (away != replicas.away().end() && away->second.actor == self.actor()) ? id
                                                                                                : 0;
    }
    return id != 0 && (holder == nullptr || is_held) ? id : ++net.last_id_;
}

void Session::remove(Replicated& self) {
    const ReplicaTable::Origin origin = ReplicaTable::origin_of(self);
    net.write([this, leaving = Away{self.actor(), origin.of_region ? origin.top : Actor{}},
               self = &self, id = ReplicaTable::id_of(self),
               last = role == NetRole::host ? last_fields_of(self.actor()) : LastFields{}] {
        replicas.remove(leaving, self, id, last);
    });
}

void Session::note_enabled(Replicated& self, const std::string& type) {
    if (Behaviour* changed = ext::get(self.actor(), ext::behaviour_named(world, type))) {
        ReplicaTable::set_enabled(self, *changed, changed->enabled);
        notify_side(self.actor(), [this](Side& /*side*/, Entry& entry) {
            replicas.apply_authority(*entry.self);
        });
    }
}

void Session::notify_side(Actor actor, std::function<void(Side&, Entry&)> what) {
    net.write([this, actor, what = std::move(what)] {
        if (Entry* entry = replicas.find(actor); entry != nullptr && side_) {
            what(*side_, *entry);
        }
    });
}

// The session ends at once, so that a `LoadScene` in the same step is obeyed.
void Session::leave() {
    gateway.request.reset();
    gateway.close();
    if (side_) {
        take({Event::What::closed});
    }
}

void Session::take(const Event& event) {
    using enum Event::What;
    // What a client sent before it knew of a load must not reach the new actors.
    if (role == NetRole::host && loads_) {
        follow_load();
    }
    if (event.what == hosting || event.what == joining || event.what == spectating) {
        protocol = event.text.empty() ? 1 : protocol_version;
        become(event.what == hosting ? NetRole::host : NetRole::client, event.what == spectating);
        if (event.what == hosting) {
            if (!net.join_code().empty()) {
                world.log(Severity::info, "the join code is " + net.join_code());
            }
            world.broadcast(Hosting{static_cast<std::uint16_t>(event.peer)});
        }
    } else if (event.what == cannot_host) {
        world.log(Severity::warning, "cannot host: " + event.text);
        world.broadcast(HostFailed{event.text});
    } else if (event.what == cannot_join) {
        const ext::CauseScope cause_scope{ext::Cause::this_peer};
        world.log(Severity::warning, "cannot join: " + event.text);
        world.broadcast(HostLost{event.text});
    } else if (event.what == turned_away) {
        warn_once("a client was turned away: " + printable(event.text));
    } else if (!side_) {
        return;
    } else if (event.what == closed) {
        side_->end(role == NetRole::host ? "the host has ended" : "this client has left");
        if (role == NetRole::host) {
            become(NetRole::alone);
        }
    } else if (event.what != packet) {
        side_->take(event);
    } else {
        try {
            receive(event.peer, from_base64(event.text));
        } catch (const MalformedBytes& fault) {
            disconnect(event.peer, fmt::format("a packet is malformed: {}", fault.what()));
        } catch (const Refused& refusal) {
            disconnect(event.peer, refusal.what());
        }
    }
}

void Session::become(NetRole new_role, bool spectates) {
    const bool was_client = std::exchange(role, new_role) == NetRole::client;
    peer = role == NetRole::client ? UINT32_MAX : 0;
    side_.reset();
    players.all.clear();
    fields.clear();
    if (role != NetRole::alone) {
        replicas.scene_ids().note_scene();
    }
    if (role == NetRole::client) {
        loads_ = ext::load_count(world);
        replicas.forget_ids();
        side_ = make_client(*this, spectates);
    } else if (role == NetRole::host) {
        side_ = make_host(*this);
    }
    if (was_client && role != NetRole::client) {
        for (const Actor actor : std::exchange(replicas.unassigned(), {})) {
            if (auto* self = actor.get<Replicated>()) {
                replicas.enrol(*self, id_for(*self));
            }
        }
    }
    replicas.apply_authority_to_all();
}

void Session::receive(std::uint32_t from, std::string_view packet) {
    ByteReader in{packet};
    const auto kind = in.plain<Kind>();
    const std::uint64_t stamp = in.varint();
    if (kind != Kind::changes && kind != Kind::poses) {
        throw MalformedBytes{"it is out of turn"};
    }
    const bool has_ops = kind == Kind::changes && !in.done();
    if (!side_->listens_to(from,
                           has_ops ? std::optional{ByteReader{in}.plain<Op>()} : std::nullopt)) {
        return;
    }
    if (kind == Kind::poses) {
        read_poses(in, [&](std::uint32_t id, const Pose& pose) {
            if (Entry* entry = replicas.find(id)) {
                side_->receive_pose(from, *entry, pose, stamp);
            }
        });
    }
    while (!in.done()) {
        const auto op = in.plain<Op>();
        const std::uint32_t id = in.varint32();
        side_->receive(from, op, id, stamp, in);
    }
}

void Session::step() {
    ++clock;
    follow_load();
    if (side_ && !side_->tidy()) {
        // A handler of `HostLost` may have begun to join again.
        if (!causes_.is_joining) {
            transport.reset();
        }
        become(NetRole::alone);
        players.follow_load();
    }
    replicas.move_all();
    gateway.step();
    voice_->step();
    // Publish as the next step begins, when the last step's late phase and bindings have run.
    if (side_ && transport && clock % replicas.interval() == 0) {
        side_->publish();
    }
}

/// Acts at the first step, and after each scene or save is loaded.
void Session::follow_load() {
    const std::uint64_t loads = ext::load_count(world);
    const std::optional<std::uint64_t> before = std::exchange(loads_, loads);
    if (before == loads) {
        return;
    }
    if (side_) {
        replicas.scene_ids().note_scene();
    }
    if (role == NetRole::client && !side_->follow_load()) {
        side_->end("this client has loaded another scene or a save");
        transport.reset();
        become(NetRole::alone);
    }
    if (role != NetRole::client) {
        players.follow_load();
    }
    if (role == NetRole::host && before) {
        side_->follow_load();
    }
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
    side_->take({Event::What::left, other, reason});
}

void Session::warn_once(const std::string& text) {
    constexpr std::size_t max_warnings = 200;
    if (warned_.size() < max_warnings && warned_.insert(text).second) {
        world.log(Severity::warning, text);
    }
}

void Session::warn_of_refusal(const std::string& reason) {
    warn_once("a change from the host is refused: " + printable(reason));
}

}  // namespace troupe::net

#include "session.hpp"

#include "voice_chat.hpp"

#include <troupe/behaviours/ik.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/files.hpp>
#include <troupe/spatial/spatial.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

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

/// Throws `Error` for an address that a person has mistyped.
NetOptions options_for(const Join& request) {
    std::string address = request.address;
    std::erase(address, ' ');
    const std::size_t colon = address.rfind(':');
    NetOptions options{.address = address.substr(0, colon),
                       .port = Host{}.port,
                       .secret = request.code,
                       .spectator = request.spectator};
    const char* const end = address.data() + address.size();
    if (options.address.empty() ||
        (colon != std::string::npos && std::from_chars(&address[colon + 1], end, options.port) !=
                                           std::from_chars_result{end, {}})) {
        throw Error{
            fmt::format(R"("{}" is not an address such as 192.168.1.20 or 192.168.1.20:7777)",
                        request.address)};
    }
    return options;
}

}  // namespace

Session::Session(Net& subsystem)
    : net{subsystem},
      world{subsystem.world()},
      replicas{subsystem},
      fields{world},
      values{world, replicas},
      voice_{std::make_unique<VoiceChat>(*this)} {
    hooks_ = {ext::on_instance(world,
                               [this](Actor top, const Prefab& prefab) {
                                   if (top.has<Replicated>()) {
                                       ReplicaTable::note_instance(top,
                                                                   ext::prefab_key(world, prefab));
                                   }
                               }),
              ext::on_relabelled(world,
                                 [](Actor actor) {
                                     if (auto* self = actor.get<Replicated>()) {
                                         ReplicaTable::relabelled(*self) = true;
                                     }
                                 }),
              ext::on_step(world, ext::StepStage::polling, [this] { events_.post_to(net); }),
              // A paused step has no phases.
              ext::on_step(net, ext::StepStage::after_inputs, [this] {
                  if (ext::is_paused_step(world)) {
                      step();
                  }
              })};
}

Session::~Session() {
    transport.reset();
}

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

std::uint16_t Session::open(bool hosts, const NetOptions& options, bool is_scenes_request) {
    scene_has_asked = is_scenes_request;
    if (world.replaying()) {
        return 0;
    }
    if (role == NetRole::client && hosts) {
        throw Error{"this world has been a client; load a scene before it hosts"};
    }
    if (role == NetRole::client && !side_->follows_host() && !causes_.is_joining) {
        transport.reset();
    }
    if (transport) {
        throw Error{"this world is on the network already; leave first"};
    }
    must_join = options.required;
    tolerances_ = {net.rejoin_seconds, net.clients_per_address};
    seed_ = seed_.empty() ? random_bytes(key_size) : seed_;
    transport = std::make_unique<Transport>(
        TransportSetup{.hosts = hosts,
                       .options = options,
                       .contents = contents(),
                       .tolerances = tolerances_,
                       .seed = seed_,
                       .follows_anywhere = is_scenes_request,
                       .sink = [this](const Event& event) { events_.add(event); }});
    causes_.is_joining = !hosts;
    return transport->port();
}

/// The code is drawn, and is in no label, so that it stays out of saves and recordings.
void Session::show_code() {
    if (!transport || transport->join_code().empty() || std::exchange(shows_code_, true)) {
        return;
    }
    code_sign_.show(net, [this](const glm::mat4& /*pose*/, DrawList& list) {
        if (const std::string code = net.join_code(); net.shows_code && !code.empty()) {
            list.labels.push_back({.sign = {.screen = glm::vec2{0.5F, 0.96F}, .topmost = true},
                                   .text = code,
                                   .size = 0.04F});
        }
    });
}

Contents Session::contents() {
    Contents now{.manifest = manifest_of(world)};
    const std::string first = ext::first_scene_file(world);
    for (const std::uint64_t digest :
         {digest_of_file(first), now.manifest.files[Manifest::scene]}) {
        std::erase(scene_digests_, digest);
        scene_digests_.push_back(digest);
    }
    now.scene.digests = scene_digests_;
    now.scene.name = ext::name_of(
        ext::path_of(ext::scene_file(world)).lexically_relative(ext::path_of(first).parent_path()));
    return now;
}

void Session::close() {
    if (transport) {
        transport.reset();
        events_.add({Event::What::closed});
    }
}

// The session ends at once, so that a `LoadScene` in the same step is obeyed.
void Session::ask(const Leave& /*request*/) {
    request_.reset();
    close();
    if (side_) {
        take({Event::What::closed});
    }
}

/// A failure is posted, so that a replay, which opens nothing, has it too.
void Session::grant(const std::variant<Host, Join>& request) {
    const Host* host = std::get_if<Host>(&request);
    scene_has_asked = true;
    if (world.replaying()) {
        return;
    }
    try {
        if (!permissions.sockets) {
            throw Error{"this run does not let the scene use the network; pass --allow-network"};
        }
        NetOptions options = host != nullptr ? NetOptions{host->address, host->port}
                                             : options_for(std::get<Join>(request));
        options.secret = options.secret.empty() ? permissions.secret : options.secret;
        options.open = permissions.open;
        if (const std::uint16_t port = open(host != nullptr, options, true); host != nullptr) {
            world.log(Severity::info, fmt::format("hosting on {}:{}", options.address, port));
        }
    } catch (const Error& error) {
        events_.add({host != nullptr ? Event::What::cannot_host : Event::What::cannot_join, 0,
                     error.what()});
    }
}

void Session::take(const Event& event) {
    using enum Event::What;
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
        }
    }
}

void Session::become(NetRole new_role, bool spectates) {
    const bool was_client = std::exchange(role, new_role) == NetRole::client;
    peer = role == NetRole::client ? UINT32_MAX : 0;
    side_.reset();
    players.clear();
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
        transport.reset();
        become(NetRole::alone);
        give_players_their_places();
    }
    replicas.move_all();
    // The host's poses and clips still arrive in a pause, and no update bends the bones to them.
    if (role == NetRole::client && ext::is_paused_step(world)) {
        solve_ik(world);
    }
    if (request_) {
        grant(*std::exchange(request_, std::nullopt));
    }
    show_code();
    voice_->step();
    // Publish as the next step begins, when the last step's late phase and bindings have run.
    if (side_ && transport && clock % replicas.interval() == 0) {
        const Tolerances wanted{net.rejoin_seconds, net.clients_per_address};
        if (std::exchange(tolerances_, wanted) != wanted) {
            transport->set_tolerances(wanted);
        }
        side_->publish();
    }
}

// Loading a save stops the subsystem too, so the connections stay.
void Session::stop() {
    shows_code_ = false;
    code_sign_.withdraw();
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
        give_players_their_places();
    }
    if (role == NetRole::host && before) {
        side_->follow_load();
    }
}

/// A save may hold the players of peers that are not here, and things in their hands.
void Session::give_players_their_places() {
    std::vector<Actor> absent;
    for (auto& [id, entry] : replicas.entries()) {
        const std::uint32_t owner = entry.self->owner();
        if (entry.self->restored() && !ReplicaTable::is_of_player(*entry.self)) {
            replicas.set_owner(entry, 0);
        } else if (entry.self->restored() && owner != 0 && !players.contains(owner)) {
            absent.push_back(entry.actor);
        }
    }
    for (const Actor actor : absent) {
        actor.destroy();
    }
    players[0] = find_player(0);
    if (net.host_plays && net.player && !players[0]) {
        players[0] = spawn_player(0);
        world.broadcast(PeerJoined{0, players[0]});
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

Actor Session::find_player(std::uint32_t owner) {
    for (const auto& [id, entry] : replicas.entries()) {
        if (entry.actor && ReplicaTable::is_of_player(*entry.self) &&
            entry.self->owner() == owner) {
            return entry.actor;
        }
    }
    return {};
}

bool Session::follows_a_player(Actor target) const {
    for (Actor above = target; above; above = above.parent()) {
        if (std::ranges::any_of(players,
                                [above](const auto& each) { return each.second == above; })) {
            return true;
        }
    }
    return target != Actor{} && !ext::exists(target);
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

}  // namespace troupe::net

#pragma once

#include <troupe/core/compiler.hpp>

// The implementation of `@net`. It changes the world only while an `Event` is handled or as a step
// begins, and never depends on the transport, so a replay, which has no transport, behaves the
// same.

#include "causes.hpp"
#include "crypto.hpp"
#include "event_queue.hpp"
#include "protocol.hpp"
#include "transport.hpp"
#include "values.hpp"

#include <troupe/ext/drawable.hpp>

#include <variant>

namespace troupe::net {

/// Splits a sequence of `Op`s into packets of `Kind::changes`.
class Changes {
public:
    explicit Changes(std::uint64_t step) : step_{step} {}

    /// The caller appends the op's data to the returned writer.
    ByteWriter& add(Op op, std::uint32_t id) { return current_packet().plain(op).varint(id); }
    /// `ops` must hold only complete ops.
    void append(std::string_view ops) {
        if (!ops.empty()) {
            current_packet().bytes += ops;
        }
    }

    std::vector<ByteWriter> packets;

private:
    ByteWriter& current_packet() {
        constexpr std::size_t chunk = std::size_t{16} << 10U;
        if (packets.empty() || packets.back().bytes.size() > chunk) {
            packets.emplace_back().plain(Kind::changes).varint(step_);
        }
        return packets.back();
    }

    std::uint64_t step_;
};

/// How a client gets its copy of an actor. `top` and `parent` are as `Values::reference_to` gives.
struct Announcement {
    enum class Origin : std::uint8_t {
        none,      ///< The client makes the actor, as it does if any other way fails.
        prefab,    ///< `source` is the prefab's key.
        scene,     ///< `source` is the actor's path in the scene.
        instance,  ///< `source` is the path from `top`, with whose prefab the actor came.
        region,    ///< `source` is the path in the region `top`.
    };

    Origin origin = Origin::none;
    std::string source{};
    std::string top{};
    std::string name{};
    std::string lane{};
    std::string parent{};

    void write(ByteWriter& out) const {
        out.plain(origin).text(source).text(top).text(name).text(lane).text(parent);
    }
    [[nodiscard]] static Announcement read(ByteReader& in) {
        const auto text = [&in] { return std::string{in.text()}; };
        return {in.plain<Origin>(), text(), text(), text(), text(), text()};
    }
};

/// The part of a session that differs between a host and a client.
class Side {
public:
    virtual ~Side() = default;

    /// Takes an event about a connection.
    virtual void take(const Event& event) = 0;
    /// Whether to read a packet from that peer. `first` is its first op, if it has ops.
    [[nodiscard]] virtual bool listens_to(std::uint32_t peer, std::optional<Op> first) const = 0;
    /// Throws `MalformedBytes`.
    virtual void receive(std::uint32_t peer, Op op, std::uint32_t id, std::uint64_t stamp,
                         ByteReader& in) = 0;
    virtual void receive_pose(std::uint32_t peer, Entry& entry, const Pose& pose,
                              std::uint64_t stamp) = 0;
    /// Called when a scene or a save has been loaded. Returns whether the session goes on.
    virtual bool follow_load() = 0;
    /// Called as each step begins. Returns whether the session goes on.
    virtual bool tidy() = 0;
    /// Sends what has changed. It changes nothing that is saved.
    virtual void publish() = 0;
    /// Ends every connection.
    virtual void end(const std::string& reason) = 0;

    /// As in `ext::SharingPolicy`. Any lane may call these two.
    [[nodiscard]] virtual bool follows_host() const { return false; }
    [[nodiscard]] virtual std::vector<Actor> stand_ins(Actor region, Actor target) const = 0;

    // Called for local events on replicated actors.
    virtual void grabbed(Entry& entry) = 0;
    virtual void released(Entry& /*entry*/, const Released& /*message*/) {}
    virtual void forward(Entry& /*entry*/, const AnyMessage& /*message*/) {}
};

class VoiceChat;

class TROUPE_API Session {
public:
    explicit Session(Net& subsystem);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    [[nodiscard]] Causes& causes() { return causes_; }
    /// Null while the world is alone.
    [[nodiscard]] const Side* side() const { return side_.get(); }

    [[nodiscard]] static Session& of(const Behaviour& behaviour);

    /// `Replicated` calls these, on any lane.
    void enrol(Replicated& self);
    void remove(Replicated& self);
    void note_enabled(Replicated& self, const std::string& type);
    void notify_side(Actor actor, std::function<void(Side&, Entry&)> what);

    std::uint16_t open(bool hosts, const NetOptions& options, bool is_scenes_request = false);
    void close();
    void ask(const Host& request) { request_ = request; }
    void ask(const Join& request) { request_ = request; }
    void ask(const Leave& request);
    void take(const Event& event);
    /// Called as each step begins, paused or not, once the inputs have been delivered.
    void step();
    void stop();

    /// Logs an error and returns null if the prefab cannot be a player.
    Actor spawn_player(std::uint32_t owner);
    /// Searches the actors, so it finds a player that a save has restored. May be null.
    [[nodiscard]] Actor find_player(std::uint32_t owner);
    /// Whether a region's target is part of a player, or may have been.
    [[nodiscard]] bool follows_a_player(Actor target) const;
    /// What this world has loaded.
    [[nodiscard]] Contents contents();
    void send(std::uint32_t to, std::vector<ByteWriter> packets, Delivery delivery) const;
    /// The session drops the peer at once, and the transport closes the connection later.
    void disconnect(std::uint32_t other, const std::string& reason);
    /// A peer can cause warnings at will, so each text is logged once and the total is limited.
    void warn_once(const std::string& text);

    Net& net;
    World& world;
    ReplicaTable replicas;
    FieldTable fields;
    Values values;
    NetRole role = NetRole::alone;
    /// Until the host welcomes a client, the client has a number that owns nothing.
    std::uint32_t peer = 0;
    /// Every peer that is known here, with its player, which may be null.
    std::map<std::uint32_t, Actor> players;
    /// Less than `protocol_version` only in the replay of an earlier recording.
    std::uint32_t protocol = protocol_version;
    /// Counts the steps. Unlike the world's count, it does not go back when a save is loaded.
    std::uint64_t clock = 0;
    NetPermissions permissions;
    /// See `NetOptions::required`.
    bool must_join = false;
    /// The scene asked for the connection, so its failure is for the scene to report.
    bool scene_has_asked = false;
    /// Null in a replay.
    std::unique_ptr<Transport> transport;

private:
    void receive(std::uint32_t from, std::string_view packet);
    void become(NetRole new_role, bool spectates = false);
    void follow_load();
    void give_players_their_places();
    void grant(const std::variant<Host, Join>& request);
    void show_code();
    [[nodiscard]] std::uint32_t id_for(const Replicated& self);

    EventQueue events_;
    Causes causes_{*this};
    std::array<ext::Connection, 4> hooks_;
    std::unique_ptr<Side> side_;
    std::unique_ptr<VoiceChat> voice_;
    ext::Drawable code_sign_;
    bool shows_code_ = false;
    /// It waits for the next step, so that a scene that is loaded in this one counts.
    std::optional<std::variant<Host, Join>> request_;
    /// The world's count of loaded scenes and saves, when `follow_load` last checked it.
    std::optional<std::uint64_t> loads_;
    std::vector<std::uint64_t> scene_digests_;
    Tolerances tolerances_;
    /// See `TransportSetup::seed`.
    std::string seed_;
    std::set<std::string> warned_;
};

[[nodiscard]] std::unique_ptr<Side> make_host(Session& session);
[[nodiscard]] std::unique_ptr<Side> make_client(Session& session, bool spectates);

}  // namespace troupe::net

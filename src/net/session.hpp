#pragma once

#include <troupe/core/compiler.hpp>

// The implementation of `@net`. It changes the world only while an `Event` is handled or as a phase
// begins, and never depends on the transport, so a replay, which has no transport, behaves the
// same.

#include "causes.hpp"
#include "protocol.hpp"
#include "transport.hpp"
#include "values.hpp"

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

/// The part of a session that differs between a host and a client.
class Side {
public:
    virtual ~Side() = default;

    virtual void joined(std::uint32_t peer) = 0;
    virtual void left(std::uint32_t peer, const std::string& reason) = 0;
    /// Throws `MalformedBytes`.
    virtual void receive(std::uint32_t peer, Op op, std::uint32_t id, std::uint64_t stamp,
                         ByteReader& in) = 0;
    /// Whether that peer's poses for the actor are accepted.
    [[nodiscard]] virtual bool accepts_poses(std::uint32_t peer, const Entry& entry) const = 0;
    /// Called as each step begins.
    virtual void tidy() {}
    /// Sends what has changed. It changes nothing that is saved.
    virtual void publish() = 0;
    /// Ends every connection.
    virtual void end(const std::string& reason) = 0;

    // Called for local events on replicated actors.
    virtual void grabbed(Entry& entry) = 0;
    virtual void released(Entry& /*entry*/, const Released& /*message*/) {}
    virtual void forward(Entry& /*entry*/, const AnyMessage& /*message*/) {}
};

class TROUPE_API Session {
public:
    explicit Session(Net& subsystem);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    [[nodiscard]] Causes& causes() { return causes_; }

    [[nodiscard]] static Session& of(const Behaviour& behaviour);

    /// `Replicated` calls these, on any lane.
    void enrol(Replicated& self);
    void remove(Replicated& self);
    void notify_side(Actor actor, std::function<void(Side&, Entry&)> what);

    std::uint16_t open(bool hosts, const NetOptions& options);
    void close();
    void take(const Event& event);
    void phase(Phase phase);

    /// Logs an error and returns null if the prefab cannot be a player.
    Actor spawn_player(std::uint32_t owner);
    /// The host's own player, or null.
    [[nodiscard]] Actor own_player();
    /// Takes a `Grabbable` from the local hand or socket, by disabling it until the late phase.
    void drop(Actor object);
    [[nodiscard]] bool is_dropping(Actor object) const;
    void send(std::uint32_t to, std::vector<ByteWriter> packets, Delivery delivery) const;
    /// The session drops the peer at once, and the transport closes the connection later.
    void disconnect(std::uint32_t other, const std::string& reason);
    /// A peer can cause warnings at will, so each text is logged once and the total is limited.
    void warn_once(const std::string& text);

    Net& net;
    World& world;
    ReplicaTable replicas;
    Values values;
    NetRole role = NetRole::alone;
    /// Until the host welcomes a client, the client has a number that owns nothing.
    std::uint32_t peer = 0;
    /// See `NetOptions::required`.
    bool must_join = false;
    /// Null in a replay.
    std::unique_ptr<Transport> transport;

private:
    void receive(std::uint32_t from, std::string_view packet);
    void become(NetRole new_role);
    void follow_scene();

    Causes causes_{*this};
    ext::Connection on_instance_;
    std::unique_ptr<Side> side_;
    /// The world's count of loaded scenes and saves, when `follow_scene` last checked it.
    std::optional<std::uint64_t> loads_;
    std::vector<Actor> dropping_;
    std::set<std::string> warned_;
};

[[nodiscard]] std::unique_ptr<Side> make_host(Session& session);
[[nodiscard]] std::unique_ptr<Side> make_client(Session& session);

}  // namespace troupe::net

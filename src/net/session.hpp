#pragma once

// The inside of `@net`. What changes the world happens only as an `Event` is handled or a phase
// begins, and never depends on the transport, so a replay, which has none, does the same.

#include "causes.hpp"
#include "protocol.hpp"
#include "transport.hpp"
#include "values.hpp"

namespace troupe::net {

/// Cuts a run of `Op`s into packets of `Kind::changes`.
class Changes {
public:
    explicit Changes(std::uint64_t step) : step_{step} {}

    /// What belongs to the op follows in the writer.
    ByteWriter& add(Op op, std::uint32_t id) { return room().plain(op).varint(id); }
    /// Whole ops.
    void append(std::string_view ops) {
        if (!ops.empty()) {
            room().bytes += ops;
        }
    }

    std::vector<ByteWriter> packets;

private:
    ByteWriter& room() {
        constexpr std::size_t chunk = std::size_t{16} << 10U;
        if (packets.empty() || packets.back().bytes.size() > chunk) {
            packets.emplace_back().plain(Kind::changes).varint(step_);
        }
        return packets.back();
    }

    std::uint64_t step_;
};

/// What a host or a client does.
class Side {
public:
    virtual ~Side() = default;

    virtual void joined(std::uint32_t peer) = 0;
    virtual void left(std::uint32_t peer, const std::string& reason) = 0;
    /// Throws `MalformedBytes`.
    virtual void receive(std::uint32_t peer, Op op, std::uint32_t id, std::uint64_t stamp,
                         ByteReader& in) = 0;
    /// Whether that peer's poses of the actor count.
    [[nodiscard]] virtual bool heeds(std::uint32_t peer, const Entry& entry) const = 0;
    /// As each step begins.
    virtual void tidy() {}
    /// Sends what has changed. It changes nothing that is saved.
    virtual void publish() = 0;
    /// Ends every connection.
    virtual void end(const std::string& reason) = 0;

    // What happens to the actors here.
    virtual void grabbed(Entry& entry) = 0;
    virtual void released(Entry& /*entry*/, const Released& /*message*/) {}
    virtual void forward(Entry& /*entry*/, const AnyMessage& /*message*/) {}
};

class Session {
public:
    explicit Session(Net& subsystem);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    [[nodiscard]] static Session& of(const Behaviour& behaviour);

    /// For `Replicated`, on any lane.
    void enrol(Replicated& self);
    void remove(Replicated& self);
    void tell_side(Actor actor, std::function<void(Side&, Entry&)> what);

    std::uint16_t open(bool hosts, const NetOptions& options);
    void close();
    void take(const Event& event);
    void phase(Phase phase);

    /// Null, after an error, if the prefab cannot be a player.
    Actor spawn_player(std::uint32_t owner);
    /// The host's own, or null.
    [[nodiscard]] Actor own_player();
    /// Takes a `Grabbable` from the hand or the socket here, by disabling it until the late phase.
    void drop(Actor object);
    [[nodiscard]] bool is_dropping(Actor object) const;
    void send(std::uint32_t to, std::vector<ByteWriter> packets, Delivery delivery) const;
    /// Ends it here at once, and on the wire when the transport gets to it.
    void disconnect(std::uint32_t other, const std::string& reason);
    /// A peer can cause these at will, so each text is logged once, and only so many.
    void warn_once(const std::string& text);

    Net& net;
    World& world;
    ReplicaTable replicas;
    Values values;
    NetRole role = NetRole::alone;
    /// A client that has not been welcomed has a number that owns nothing.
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
    /// How many scenes and saves the world had loaded when it last looked.
    std::optional<std::uint64_t> loads_;
    std::vector<Actor> dropping_;
    std::set<std::string> warned_;
};

[[nodiscard]] std::unique_ptr<Side> make_host(Session& session);
[[nodiscard]] std::unique_ptr<Side> make_client(Session& session);

}  // namespace troupe::net

#pragma once

#include <troupe/core/compiler.hpp>

// The implementation of `@net`. It changes the world only while an `Event` is handled or as a step
// begins, and never depends on the transport, so a replay, which has no transport, behaves the
// same.

#include "causes.hpp"
#include "changes.hpp"
#include "crypto.hpp"
#include "gateway.hpp"
#include "players.hpp"
#include "protocol.hpp"
#include "transport.hpp"
#include "values.hpp"

namespace troupe::net {

/// The part of a session that differs between a host and a client.
class Side {
public:
    virtual ~Side() = default;

    /// Takes an event about a connection.
    virtual void take(const Event& event) = 0;
    /// Whether to read a packet from that peer. `first` is its first op, if it has ops.
    [[nodiscard]] virtual bool listens_to(std::uint32_t peer, std::optional<Op> first) const = 0;
    /// Throws `MalformedBytes` or `Refused`.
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
    virtual void grabbed(Entry& entry, Hand hand) = 0;
    virtual void second_hand(Entry& /*entry*/, Hand /*hand*/, bool /*holds*/) {}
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

    void leave();
    void take(const Event& event);
    /// Called as each step begins, paused or not, once the inputs have been delivered.
    void step();

    void send(std::uint32_t to, std::vector<ByteWriter> packets, Delivery delivery) const;
    /// The session drops the peer at once, and the transport closes the connection later.
    void disconnect(std::uint32_t other, const std::string& reason);
    /// A peer can cause warnings at will, so each text is logged once and the total is limited.
    void warn_once(const std::string& text);
    /// Warns that this client has not made a change that the host sent.
    void warn_of_refusal(const std::string& reason);

    Net& net;
    World& world;
    ReplicaTable replicas;
    FieldTable fields;
    Values values;
    NetRole role = NetRole::alone;
    /// Until the host welcomes a client, the client has a number that owns nothing.
    std::uint32_t peer = 0;
    Players players{net, replicas};
    /// Less than `protocol_version` only in the replay of an earlier recording.
    std::uint32_t protocol = protocol_version;
    /// Counts the steps. Unlike the world's count, it does not go back when a save is loaded.
    std::uint64_t clock = 0;
    /// Null in a replay.
    std::unique_ptr<Transport> transport;
    Gateway gateway{*this};

private:
    void receive(std::uint32_t from, std::string_view packet);
    void become(NetRole new_role, bool spectates = false);
    void follow_load();
    [[nodiscard]] std::uint32_t id_for(const Replicated& self);

    Causes causes_{*this};
    std::array<ext::Connection, 3> hooks_;
    std::unique_ptr<Side> side_;
    std::unique_ptr<VoiceChat> voice_;
    /// The world's count of loaded scenes and saves, when `follow_load` last checked it.
    std::optional<std::uint64_t> loads_;
    std::set<std::string> warned_;
};

[[nodiscard]] std::unique_ptr<Side> make_host(Session& session);
[[nodiscard]] std::unique_ptr<Side> make_client(Session& session, bool spectates);

}  // namespace troupe::net

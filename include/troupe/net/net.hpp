#pragma once

// One world in several processes. It comes with the module "net"; a program links troupe-net:
//
//     troupe::add_net(registry);
//     ...
//     troupe::load_scene(world, "room.json");
//     world.subsystem<troupe::Net>().host({.port = 7777});  // or join
//
// Then it steps the world in real time, as usual.

#include <troupe/core/describe.hpp>
#include <troupe/core/registry.hpp>
#include <troupe/net/endpoint.hpp>

#include <memory>

namespace troupe {

namespace net {
class Session;
struct Event;
}  // namespace net

/// Adds the subsystem and `Replicated`.
void add_net(Registry& registry);

enum class NetRole : std::uint8_t { alone, host, client };

/// Broadcast on the host and on every client. A client hears it of itself and of those before it,
/// once it has the host's world.
struct PeerJoined {
    /// The host is 0, and no number is used twice.
    std::uint32_t peer = 0;
    /// Null if the scene gives peers no actor.
    Actor player{};

    static void describe(MessageType<PeerJoined>& type);
};

/// Broadcast on the host and on the clients that are left.
struct PeerLeft {
    std::uint32_t peer = 0;
    std::string reason{};

    static void describe(MessageType<PeerLeft>& type);
};

/// Broadcast on a client, when it has the host's world.
struct Joined {
    std::uint32_t peer = 0;
    Actor player{};

    static void describe(MessageType<Joined>& type);
};

/// Broadcast on a client that could not join, or whose host has gone or sent it away. What was
/// replicated stays as it was last seen.
struct HostLost {
    std::string reason{};

    static void describe(MessageType<HostLost>& type);
};

/// The subsystem `@net`.
class Net final : public Subsystem, public net::Endpoint {
public:
    /// Each peer gets an instance, and owns it. Its top actor must have `Replicated`.
    Prefab player;
    /// The paths of actors at whose poses the players start, in turn. With none, at the prefab's.
    std::vector<std::string> starts;
    /// While false the host has no player. A world that is alone counts as a host.
    bool host_plays = true;
    float updates_per_second = 20;
    /// A client sees only what is this near its player; the rest is hidden there, and costs
    /// nothing.
    std::optional<float> radius;
    /// Behaviours that run on every peer, and on their actor's owner alone, whatever their kind.
    /// At first they are `Animator` and `Grabbable`, and `Camera`.
    std::vector<std::string> everywhere;
    std::vector<std::string> owner_only;

    Net();
    ~Net() override;

    static void describe(SubsystemType<Net>& type);

    /// The messages that clients may send, by name.
    [[nodiscard]] const std::vector<std::string>& remote() const { return remote_; }
    /// Before joining. Throws `Error` for an unknown message, or one that every actor obeys.
    void set_remote(std::vector<std::string> names);

    // Only a program opens a world to the network: no message and no scene can. Call these three
    // between steps. While a recording is replayed they do nothing.

    /// Gives the port. Throws `Error` if it cannot listen there, or is connected already.
    std::uint16_t host(const NetOptions& options) override;
    /// It does not wait: `Joined` or `HostLost` says how it went. Throws `Error` for an unknown
    /// address, or if it is connected already.
    void join(const NetOptions& options) override;
    /// Says goodbye, and waits a moment for that to arrive.
    void leave() override;

    /// As of this step: a call to `host` or `join` counts from the next.
    [[nodiscard]] NetRole role() const;
    [[nodiscard]] std::uint32_t peer() const;
    /// What it has put on the wire, with ENet's headers. It differs from run to run.
    [[nodiscard]] std::uint64_t bytes_sent() const;

    void phase(Phase phase, float dt) override;
    void stop() override;

private:
    friend net::Session;

    void attach();
    void check(Findings& findings) const;
    void take(const net::Event& event);

    std::vector<std::string> remote_;
    std::uint32_t last_id_ = 0;
    std::unique_ptr<net::Session> session_;
};

}  // namespace troupe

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
TROUPE_API void add_net(Registry& registry);

enum class NetRole : std::uint8_t { alone, host, client };

/// Broadcast on the host and on every client. Once a client has the host's world, it receives this
/// message for itself and for each peer that joined earlier.
struct TROUPE_API PeerJoined {
    /// The host is 0, and no number is used twice.
    std::uint32_t peer = 0;
    /// Null if the scene gives peers no actor.
    Actor player{};

    static void describe(MessageType<PeerJoined>& type);
};

/// Broadcast on the host and on the remaining clients.
struct TROUPE_API PeerLeft {
    std::uint32_t peer = 0;
    std::string reason{};

    static void describe(MessageType<PeerLeft>& type);
};

/// Broadcast on a client, when it has the host's world.
struct TROUPE_API Joined {
    std::uint32_t peer = 0;
    Actor player{};

    static void describe(MessageType<Joined>& type);
};

/// Broadcast on a client that could not join, or whose host has gone or has disconnected it.
/// Replicated actors keep their last known state.
struct TROUPE_API HostLost {
    std::string reason{};

    static void describe(MessageType<HostLost>& type);
};

/// The subsystem `@net`.
class TROUPE_API Net final : public Subsystem, public net::Endpoint {
public:
    /// Each peer gets and owns an instance of this prefab. Its top actor must have `Replicated`.
    Prefab player;
    /// The paths of the actors whose poses are used in turn as the players' start poses. If the
    /// list is empty, players start at the prefab's own pose.
    std::vector<std::string> starts;
    /// While false, the host has no player. A world that is not connected counts as a host.
    bool host_plays = true;
    float updates_per_second = 20;
    /// A client sees only the actors within this distance of its player. The rest are hidden on
    /// that client, and use no bandwidth.
    std::optional<float> radius;
    /// Overrides, by behaviour name, of where a behaviour runs: on every peer, or only on its
    /// actor's owner. By default `everywhere` lists `Animator` and `Grabbable`, and `owner_only`
    /// lists `Camera`.
    std::vector<std::string> everywhere;
    std::vector<std::string> owner_only;

    Net();
    ~Net() override;

    static void describe(SubsystemType<Net>& type);

    /// The messages that clients may send, by name.
    [[nodiscard]] const std::vector<std::string>& remote() const { return remote_; }
    /// Call this before joining. Throws `Error` for an unknown message, or for a built-in message
    /// that every actor obeys.
    void set_remote(std::vector<std::string> names);

    // Only a program opens a world to the network: no message and no scene can. Call these three
    // between steps. While a recording is replayed they do nothing.

    /// Returns the port. Throws `Error` if it cannot listen there, or is already connected.
    std::uint16_t host(const NetOptions& options) override;
    /// Returns without waiting; `Joined` or `HostLost` reports the result. Throws `Error` for an
    /// unknown address, or if the world is already connected.
    void join(const NetOptions& options) override;
    /// Tells the other side that this peer is leaving, and waits briefly for that to arrive.
    void leave() override;

    /// The role in the current step. A call to `host` or `join` takes effect in the next step.
    [[nodiscard]] NetRole role() const;
    [[nodiscard]] std::uint32_t peer() const;
    /// The bytes sent so far, including ENet's headers. The count differs from run to run.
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

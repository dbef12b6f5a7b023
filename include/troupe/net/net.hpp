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
#include <troupe/net/messages.hpp>

#include <memory>

namespace troupe {

namespace net {
class Session;
struct Event;
}  // namespace net

/// Adds the subsystem and `Replicated`.
TROUPE_API void add_net(Registry& registry);

enum class NetRole : std::uint8_t { alone, host, client };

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

    /// The host refuses a client's move that is faster than this many metres per second over two
    /// seconds, and a grab that is farther than `reach` metres from the client's player.
    std::optional<float> max_speed;
    std::optional<float> reach;
    std::uint32_t clients_per_address = 32;
    /// For how long a client that is cut off may come back as the same player.
    float rejoin_seconds = 60;
    bool spectators = true;

    /// On a spectator, the peer whose view is shown. With none, the camera flies freely.
    std::optional<std::uint32_t> watching;
    /// While false, the microphone is closed even if it is allowed.
    bool talking = true;
    /// Whether a host that has made a join code draws it on screen.
    bool shows_code = true;

    Net();
    ~Net() override;

    static void describe(SubsystemType<Net>& type);

    /// The messages that clients may send, by name.
    [[nodiscard]] const std::vector<std::string>& remote() const { return remote_; }
    /// Call this before joining. Throws `Error` for an unknown message, or for a built-in message
    /// that every actor obeys.
    void set_remote(std::vector<std::string> names);

    // Call these four between steps. While a recording is replayed they do nothing.

    /// Returns the port. Throws `Error` if it cannot listen there, or is already connected.
    std::uint16_t host(const NetOptions& options) override;
    /// Returns without waiting; `Joined` or `HostLost` reports the result. Throws `Error` for an
    /// unknown address, or if the world is already connected.
    void join(const NetOptions& options) override;
    /// Tells the other side that this peer is leaving, and waits briefly for that to arrive.
    void leave() override;
    void allow(const NetPermissions& permissions) override;

    /// The secret that this host has made, or empty. It is in no save or recording, and is empty in
    /// a replay, so keep it out of the world's state.
    [[nodiscard]] std::string join_code() const;

    /// The role in the current step. A call to `host` or `join` takes effect in the next step.
    [[nodiscard]] NetRole role() const;
    [[nodiscard]] std::uint32_t peer() const;
    /// The bytes sent so far, with all headers but UDP's and IP's. The count differs from run to
    /// run.
    [[nodiscard]] std::uint64_t bytes_sent() const;

    void phase(Phase phase, float dt) override;
    void stop() override;

private:
    friend net::Session;

    void attach();
    void check(Findings& findings) const;
    void take(const net::Event& event);
    template <class Request>
    void ask(const Request& request);
    [[nodiscard]] std::vector<std::uint64_t> id_offsets() const;
    void set_id_offsets(std::vector<std::uint64_t> offsets);

    std::vector<std::string> remote_;
    std::uint32_t last_id_ = 0;
    std::unique_ptr<net::Session> session_;
};

}  // namespace troupe

#include "session.hpp"

#include <troupe/behaviours/animator.hpp>
#include <troupe/behaviours/camera.hpp>
#include <troupe/behaviours/grabbable.hpp>
#include <troupe/core/messages.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/functions.hpp>
#include <troupe/ext/interfaces.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe {

void add_net(Registry& registry) {
    registry.add<Replicated>();
}

void PeerJoined::describe(MessageType<PeerJoined>& type) {
    type.name("PeerJoined")
        .doc("Broadcast on every peer when a peer has joined.")
        .field("peer", &PeerJoined::peer, {.doc = "The new peer's number; the host is 0"})
        .field("player", &PeerJoined::player);
}

void PeerLeft::describe(MessageType<PeerLeft>& type) {
    type.name("PeerLeft")
        .doc("Broadcast on the remaining peers when a peer has left.")
        .field("peer", &PeerLeft::peer)
        .field("reason", &PeerLeft::reason);
}

void Joined::describe(MessageType<Joined>& type) {
    type.name("Joined")
        .doc("Broadcast on a client once it has received the host's world.")
        .field("peer", &Joined::peer, {.doc = "This client's peer number"})
        .field("player", &Joined::player);
}

void HostLost::describe(MessageType<HostLost>& type) {
    type.name("HostLost")
        .doc("Broadcast on a client that could not join, or whose host has gone.")
        .field("reason", &HostLost::reason);
}

Net::Net()
    : everywhere{ext::description_of<Animator>().name, ext::description_of<Grabbable>().name},
      owner_only{ext::description_of<Camera>().name} {}

Net::~Net() = default;

void Net::describe(SubsystemType<Net>& type) {
    ext::provides<net::Endpoint>(type);
    type.name("net")
        .doc("Shares the world between a host and its clients.")
        .attaches<&Net::attach>()
        .property("player", &Net::player,
                  {.doc = "The player prefab; each peer gets and owns one instance"})
        .property("starts", &Net::starts, {.doc = "The paths of actors at which players start"})
        .property("host_plays", &Net::host_plays, {.doc = "While false the host has no player"})
        .property("remote", &Net::remote, &Net::set_remote,
                  {.doc = "The messages that clients may send"})
        .property("updates_per_second", &Net::updates_per_second, {.min = 1, .max = 240})
        .property(
            "radius", &Net::radius,
            {.doc = "A client sees only actors within this many metres of its player", .min = 0})
        .property("everywhere", &Net::everywhere, {.doc = "Behaviours that run on every peer"})
        .property("owner_only", &Net::owner_only,
                  {.doc = "Behaviours that run only on the peer that owns their actor"})
        .state("last_id", &Net::last_id_)
        .handles<&Net::take>()
        .checks<&Net::check>()
        .sends<PeerJoined, PeerLeft, Joined, HostLost>();
    ext::expose<&Net::role>(type, "role()", "What this peer is");
    ext::expose<&Net::peer>(type, "peer()", "This peer's number");
}

void Net::attach() {
    session_ = std::make_unique<net::Session>(*this);
}

void Net::check(Findings& findings) const {
    for (const std::string& path : player ? starts : std::vector<std::string>{}) {
        // A later start may be streamed in or spawned by the time that it is needed.
        const auto report =
            host_plays && path == starts.front() ? &Findings::error : &Findings::warn;
        if (!net::find_below(world(), {}, path)) {
            (findings.*report)(fmt::format(R"(there is no actor at "{}")", path), "starts");
        }
    }
    if (player && !ext::prefab_has(player, ext::description_of<Replicated>())) {
        findings.error("the player's top actor needs the behaviour Replicated", "player");
    }
}

void Net::set_remote(std::vector<std::string> names) {
    const std::array never{&ext::description_of<Set>(), &ext::description_of<SetParent>(),
                           &ext::description_of<Spawn>(), &ext::description_of<Destroy>(),
                           &ext::description_of<Destroyed>()};
    for (const std::string& name : names) {
        if (std::ranges::find(never, &ext::message_named(world(), name)) != never.end()) {
            throw Error{
                fmt::format("{} can never be remote; wire a message of your own to it", name)};
        }
    }
    remote_ = std::move(names);
}

std::uint16_t Net::host(const NetOptions& options) {
    return session_->open(true, options);
}

void Net::join(const NetOptions& options) {
    session_->open(false, options);
}

void Net::leave() {
    session_->close();
}

NetRole Net::role() const {
    return session_->role;
}

std::uint32_t Net::peer() const {
    return session_->peer;
}

std::uint64_t Net::bytes_sent() const {
    return session_->transport ? session_->transport->bytes_sent() : 0;
}

void Net::phase(Phase phase, float /*dt*/) {
    session_->phase(phase);
}

void Net::stop() {
    session_->transport.reset();
}

void Net::take(const net::Event& event) {
    session_->take(event);
}

}  // namespace troupe

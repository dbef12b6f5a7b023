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

Net::Net()
    : everywhere{ext::description_of<Animator>().name, ext::description_of<Grabbable>().name},
      owner_only{ext::description_of<Camera>().name} {}

Net::~Net() = default;

template <class Request>
void Net::ask(const Request& request) {
    if constexpr (std::is_same_v<Request, net::Leave>) {
        session_->leave();
    } else {
        session_->gateway.request = request;
    }
}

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
        .property("max_speed", &Net::max_speed,
                  {.doc = "The host refuses a client's move that is faster, in metres per second",
                   .min = 0})
        .property(
            "reach", &Net::reach,
            {.doc = "The host refuses a grab that is farther from the client's player, in metres",
             .min = 0})
        .property("clients_per_address", &Net::clients_per_address,
                  {.doc = "The most clients that may share one IP address",
                   .min = 1,
                   .max = net::max_peers})
        .property("rejoin_seconds", &Net::rejoin_seconds,
                  {.doc = "For how long a client that is cut off may come back as the same player",
                   .min = 0,
                   .max = 86400})
        .property("spectators", &Net::spectators, {.doc = "Whether the host admits spectators"})
        .property("watching", &Net::watching,
                  {.doc = "The peer whose view a spectator sees; if null, its camera flies freely"})
        .property("talking", &Net::talking,
                  {.doc = "While false the microphone is closed, even if the run allows it"})
        .property("shows_code", &Net::shows_code,
                  {.doc = "Whether a host draws the join code that it has made"})
        .state("last_id", &Net::last_id_)
        .state("id_offsets", &Net::id_offsets, &Net::set_id_offsets)
        .handles<&Net::take>()
        .handles<&Net::ask<net::Host>>()
        .handles<&Net::ask<net::Join>>()
        .handles<&Net::ask<net::Leave>>()
        .checks<&Net::check>()
        .sends<PeerJoined, PeerLeft, Joined, HostLost, net::Hosting, net::HostFailed,
               net::SpectatorJoined, net::SpectatorLeft, net::PeerCutOff, net::PeerReturned>();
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
    return session_->gateway.open(true, options);
}

void Net::join(const NetOptions& options) {
    session_->gateway.open(false, options);
}

void Net::leave() {
    session_->gateway.close();
}

void Net::allow(const NetPermissions& permissions) {
    session_->gateway.permissions = permissions;
}

std::string Net::join_code() const {
    return session_->transport ? session_->transport->join_code() : std::string{};
}

std::vector<std::uint64_t> Net::id_offsets() const {
    return session_->replicas.scene_ids().offsets();
}

void Net::set_id_offsets(std::vector<std::uint64_t> offsets) {
    session_->replicas.scene_ids().restore(std::move(offsets));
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
    if (phase == Phase::input) {
        session_->step();
    }
}

void Net::stop() {
    session_->gateway.hide_code();
}

void Net::take(const net::Event& event) {
    session_->take(event);
}

}  // namespace troupe

#include <troupe/net/messages.hpp>

#include <troupe/ext/roles.hpp>

namespace troupe {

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
        .field("reason", &HostLost::reason)
        .field("retrying", &HostLost::retrying,
               {.doc = "Whether the client is trying to come back"});
}

}  // namespace troupe

namespace troupe::net {

void Host::describe(MessageType<Host>& type) {
    type.name("Host")
        .doc("Makes `@net` host, if the run allows the scene to ask.")
        .field("port", &Host::port, {.doc = "0 picks any free port"})
        .field("address", &Host::address, {.doc = "Where to listen; by default, everywhere"});
}

void Join::describe(MessageType<Join>& type) {
    type.name("Join")
        .doc("Makes `@net` join a host and load its scene, if the run allows the scene to ask.")
        .field("address", &Join::address, {.doc = "Such as `192.168.1.20` or `example.org:7000`"})
        .field("code", &Join::code, {.doc = "The host's join code or secret"})
        .field("spectator", &Join::spectator, {.doc = "Whether to join only to watch"});
    ext::mark_secret(type, "code");
}

void Leave::describe(MessageType<Leave>& type) {
    type.name("Leave").doc("Makes `@net` stop hosting, or leave its host.");
}

void Hosting::describe(MessageType<Hosting>& type) {
    type.name("Hosting")
        .doc("Broadcast when the world has begun to host.")
        .field("port", &Hosting::port);
}

void HostFailed::describe(MessageType<HostFailed>& type) {
    type.name("HostFailed")
        .doc("Broadcast when `Host` has failed, or was not allowed.")
        .field("reason", &HostFailed::reason);
}

void SpectatorJoined::describe(MessageType<SpectatorJoined>& type) {
    type.name("SpectatorJoined")
        .doc("Broadcast on every peer when a spectator has joined.")
        .field("peer", &SpectatorJoined::peer);
}

void SpectatorLeft::describe(MessageType<SpectatorLeft>& type) {
    type.name("SpectatorLeft")
        .doc("Broadcast on the remaining peers when a spectator has left.")
        .field("peer", &SpectatorLeft::peer);
}

void PeerCutOff::describe(MessageType<PeerCutOff>& type) {
    type.name("PeerCutOff")
        .doc("Broadcast on the host when a client has fallen silent, and may still come back.")
        .field("peer", &PeerCutOff::peer)
        .field("player", &PeerCutOff::player);
}

void PeerReturned::describe(MessageType<PeerReturned>& type) {
    type.name("PeerReturned")
        .doc("Broadcast on the host when a client that was cut off has come back.")
        .field("peer", &PeerReturned::peer)
        .field("player", &PeerReturned::player);
}

}  // namespace troupe::net

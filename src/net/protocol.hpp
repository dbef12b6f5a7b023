#pragma once

// The wire protocol. A packet starts with its `Kind`.

#include <troupe/ext/bytes.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace troupe::net {

using ext::ByteReader;
using ext::ByteWriter;
/// Thrown for a packet that no correct peer would have sent.
using ext::MalformedBytes;

/// Increase this with any change to the format that this file and its comments describe. The first
/// exchange, in secure_socket.cpp, carries it, so that any two versions can report a mismatch.
inline constexpr std::uint32_t protocol_version = 2;

inline constexpr std::size_t max_peers = 64;
inline constexpr std::size_t max_message_size = std::size_t{1} << 20U;
/// The rate limits for a client. A burst may be twice as large.
inline constexpr double packets_per_second = 1000;
inline constexpr double bytes_per_second = 1 << 20;
/// Each grab is passed on to every peer. Two hands cannot make this many.
inline constexpr std::uint32_t claims_per_second = 200;
/// The most bytes that may await one peer's acknowledgement, not counting its snapshot.
inline constexpr std::size_t max_backlog = std::size_t{8} << 20U;
/// The time allowed for the handshake, and for a peer to stay silent.
inline constexpr unsigned timeout_ms = 10'000;

/// Recordings hold packets of `changes` and `poses`, so a new kind, or a new op, goes at the end.
enum class Kind : std::uint8_t {
    goodbye = 2,  ///< Either: the reason.
    challenge,    ///< Host: the secret's salt.
    answer,       ///< Client: its proof.
    welcome,      ///< Host: its proof.
    changes,      ///< Either, reliably: the sender's step, then `Op`s.
    poses,        ///< Either, unreliably: the step, then moving actors' poses by ascending id.
    scene,        ///< Host, after the welcome and after each load: a `SceneNotice`.
    ready,        ///< Client, when it has that scene: an `Application`.
    admitted,     ///< Host: the client's number.
    voice,        ///< Either, unreliably: the speaker, the frame's number, the Opus packet.
};

/// Each op is followed by an actor's id, and then by the data that its comment lists. The id is 0
/// if the op is about no actor.
enum class Op : std::uint8_t {
    // From the host.
    spawn,  ///< Protocol 1's `announce` for a prefab: the prefab, the name, the parent.
    bind,   ///< The same for any other actor: the id of its prefab's top or 0, its path from there.
    destroy,
    parent,   ///< The parent, the exact pose under it.
    field,    ///< The field's number and value.
    owner,    ///< The peer.
    wake,     ///< As `parent`. The rest of the actor's state follows.
    sleep,    ///< The actor is out of range, or its region has unloaded it.
    verdict,  ///< The host has processed the client's claim.
    refusal,  ///< Why a request was refused.
    joined,   ///< The peer. The id is that of the peer's player.
    left,     ///< The peer, the reason.
    end,      ///< The update is complete.
    // From either.
    pose,     ///< The exact pose.
    message,  ///< The message's name and fields.
    // From a client.
    claim,
    release,  ///< The exact pose, the linear and angular velocity, whether the grab was cancelled.
    // From the host.
    begin,       ///< A snapshot begins. It is the first op of its packet.
    announce,    ///< An `Announcement`.
    name_field,  ///< The names of the behaviour and the field that have the next number.
    behaviours,  ///< A count, then each behaviour's name and whether it is enabled.
    labels,      ///< The name, a count, the tags.
    region,      ///< A region's actor, and whether the host has it loaded.
    paused,      ///< Whether the host is paused.
    watching,    ///< As `joined`, for a spectator.
    correct,     ///< The exact pose at which the host puts an actor that the client owns.
    // From a client.
    corrected,    ///< The client's later poses start from the corrected one.
    want,         ///< Asks for a `wake`.
    second_hand,  ///< Whether one of two hands has joined in or let go, and whether it is the left.
    claim_left,   ///< As `claim`, which is for the right hand.
};

/// Returns a peer's text, shortened and without control characters, for a log.
inline std::string printable(std::string_view text) {
    constexpr std::size_t longest = 600;
    std::string result{text.substr(0, longest)};
    for (char& letter : result) {
        letter = letter >= ' ' && letter <= '~' ? letter : '?';
    }
    return result;
}

}  // namespace troupe::net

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

/// Increase this with any change to the format that this file and its comments describe. `hello`
/// and `goodbye` never change, so that any two versions can report a mismatch.
inline constexpr std::uint64_t protocol_version = 1;

inline constexpr std::size_t max_peers = 64;
inline constexpr std::size_t max_message_size = std::size_t{1} << 20U;
/// The rate limits for a client. A burst may be twice as large.
inline constexpr double packets_per_second = 1000;
inline constexpr double bytes_per_second = 1 << 20;
/// The most bytes that may await one peer's acknowledgement, not counting its snapshot.
inline constexpr std::size_t max_backlog = std::size_t{8} << 20U;
/// The time allowed for the handshake, and for a peer to stay silent.
inline constexpr unsigned timeout_ms = 10'000;
/// With the UDP and IP headers, a datagram stays under the 1,280 bytes that every link carries.
inline constexpr unsigned max_udp_payload = 1200;

enum class Kind : std::uint8_t {
    hello = 1,  ///< Client: the version, a nonce.
    goodbye,    ///< Either: the reason.
    challenge,  ///< Host: a nonce, the secret's salt.
    answer,     ///< Client: its proof, its manifest.
    welcome,    ///< Host: its proof, the client's number.
    changes,    ///< Either, reliably: the sender's step, then `Op`s.
    poses,      ///< Either, unreliably: the step, then moving actors' poses by ascending id.
};

/// Each op is followed by an actor's id, and then by the data that its comment lists.
enum class Op : std::uint8_t {
    // From the host.
    spawn,  ///< The prefab, the name, the parent.
    bind,   ///< The id of its prefab's top actor or 0, then its path from there.
    destroy,
    parent,   ///< The parent, the exact pose under it.
    field,    ///< The field's number and value.
    owner,    ///< The peer.
    wake,     ///< As `parent`. The actor has come into range, and the rest of its state follows.
    sleep,    ///< The actor is out of range.
    verdict,  ///< The host has processed the client's claim.
    refusal,  ///< Why a request was refused.
    joined,   ///< The peer. The id is that of the peer's player.
    left,     ///< The peer, the reason. The id is 0.
    end,      ///< The update is complete. The id is 0.
    // From either.
    pose,  ///< The exact pose.
    // From a client.
    message,  ///< The message's name and fields.
    claim,
    release,  ///< The exact pose, the linear and angular velocity, whether the grab was cancelled.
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

#pragma once

// What peers say to one another. A packet starts with its `Kind`.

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

/// It goes up with any change to this file or to what its comments describe. `hello` and `goodbye`
/// never change, so that any two versions can say that they differ.
inline constexpr std::uint64_t protocol_version = 1;

inline constexpr std::size_t most_peers = 64;
inline constexpr std::size_t largest_message = std::size_t{1} << 20U;
/// What a client may send each second, and twice that in a burst.
inline constexpr double packets_per_second = 1000;
inline constexpr double bytes_per_second = 1 << 20;
/// What may wait for one peer to acknowledge it, besides its snapshot.
inline constexpr std::size_t largest_backlog = std::size_t{8} << 20U;
/// For the handshake, and for a silence.
inline constexpr unsigned patience_ms = 10'000;
/// With the headers of UDP and IP it stays under 1,280 bytes, which every link carries.
inline constexpr unsigned largest_udp_payload = 1200;

enum class Kind : std::uint8_t {
    hello = 1,  ///< Client: the version, a nonce.
    goodbye,    ///< Either: why.
    challenge,  ///< Host: a nonce, the secret's salt.
    answer,     ///< Client: its proof, its manifest.
    welcome,    ///< Host: its proof, the client's number.
    changes,    ///< Either, reliably: the sender's step, then `Op`s.
    poses,      ///< Either, unreliably: the step, then moving actors' poses by rising id.
};

/// Each is followed by an actor's id, and then by what its comment says.
enum class Op : std::uint8_t {
    // From the host.
    spawn,  ///< The prefab, the name, the parent.
    bind,   ///< The id of its prefab's top or 0, its path from there.
    destroy,
    parent,   ///< The parent, the exact pose under it.
    field,    ///< Its number, its value.
    owner,    ///< The peer.
    wake,     ///< As `parent`. It has come near, and the rest of its state follows.
    sleep,    ///< It is far.
    verdict,  ///< The client's claim has been heard.
    refusal,  ///< Why a request was refused.
    joined,   ///< With the player's id: the peer.
    left,     ///< With 0: the peer, why.
    end,      ///< With 0: an update is whole.
    // From either.
    pose,  ///< Exactly.
    // From a client.
    message,  ///< Its name, its fields.
    claim,
    release,  ///< Its exact pose, its linear and angular velocity, whether that was cancelled.
};

/// Another peer's words, cut short and without control characters, for a log.
inline std::string printable(std::string_view text) {
    constexpr std::size_t longest = 600;
    std::string result{text.substr(0, longest)};
    for (char& letter : result) {
        letter = letter >= ' ' && letter <= '~' ? letter : '?';
    }
    return result;
}

}  // namespace troupe::net

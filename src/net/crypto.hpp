#pragma once

// All of the module's uses of libsodium. Keys and other bytes are held in strings.

#include <troupe/core/compiler.hpp>

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace troupe::net {

/// Throws `Error` if libsodium cannot start.
[[nodiscard]] TROUPE_API std::string random_bytes(std::size_t size);

inline constexpr std::size_t key_size = 32;
inline constexpr std::size_t salt_size = 16;
inline constexpr std::size_t signature_size = 32;

/// Derives a key with Argon2id, which is slow on purpose. An empty secret gives a key of zeros.
[[nodiscard]] std::string key_from_secret(std::string_view secret, std::string_view salt);
[[nodiscard]] std::string sign(std::string_view key, std::string_view text);
[[nodiscard]] bool is_signed(std::string_view key, std::string_view text,
                             std::string_view signature);

/// Recordings hold text, so packets are stored in base64.
[[nodiscard]] TROUPE_API std::string to_base64(std::string_view bytes);
[[nodiscard]] std::string from_base64(std::string_view text);

/// One end of a connection's encryption. It makes a new X25519 key pair, agrees on a key for each
/// direction with `crypto_kx`, and seals each datagram with ChaCha20-Poly1305. A datagram's nonce
/// is its number, which is sent with it.
class TROUPE_API Tunnel {
public:
    /// The first byte of a sealed datagram.
    static constexpr char marker = '\xF3';
    /// The marker, the longest number, and the tag.
    static constexpr std::size_t most_overhead = 1 + 10 + 16;
    /// A datagram that this many later ones have overtaken is refused.
    static constexpr std::size_t replay_window = 1024;

    explicit Tunnel(bool hosts);
    Tunnel(const Tunnel&) = delete;
    Tunnel& operator=(const Tunnel&) = delete;
    ~Tunnel();

    [[nodiscard]] const std::string& own_key() const { return own_key_; }
    /// Empty until `agree` has succeeded.
    [[nodiscard]] const std::string& other_key() const { return other_key_; }
    /// Takes the other end's public key. Returns false, and changes nothing, for an unsound key.
    bool agree(std::string_view other_key);
    /// Both public keys, the host's first. No other connection has the same.
    [[nodiscard]] std::string transcript() const;

    /// Call this only after `agree`.
    [[nodiscard]] std::string seal(std::string_view plain);
    /// Returns nothing for a datagram that is changed, forged, repeated or too old.
    [[nodiscard]] std::optional<std::string> open(std::string_view datagram);

private:
    using Key = std::array<unsigned char, key_size>;

    bool hosts_;
    std::string own_key_;
    std::string other_key_;
    Key private_key_{};
    Key receiving_key_{};
    Key sending_key_{};
    /// It never starts again, so no nonce repeats even if `agree` returns to an earlier key.
    std::uint64_t sent_ = 0;
    /// Bit N is set if the datagram N before the newest has been opened.
    std::bitset<replay_window> opened_;
    std::uint64_t newest_ = 0;
};

}  // namespace troupe::net

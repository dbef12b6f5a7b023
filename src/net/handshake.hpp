#pragma once

#include <troupe/core/compiler.hpp>

// The handshake that opens a connection. Each side proves that it knows the secret by signing both
// nonces with a key that is slow to derive, so the secret is never sent and an intercepted proof
// cannot be reused.

#include "manifest.hpp"

#include <stdexcept>

namespace troupe::net {

/// The other side follows the protocol, but is not allowed to join. The text says why.
class Refused : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The data that one side uses in every handshake.
struct Credentials {
    Manifest manifest{};
    std::string secret{};
    /// The host makes these once with `make_key`. A client makes them from each challenge.
    std::string salt{};
    std::string key{};

    TROUPE_API void make_key(std::string_view with_salt = {});
};

/// Each method that takes a packet throws `Refused` or `MalformedBytes`.
class TROUPE_API Handshake {
public:
    explicit Handshake(Credentials& credentials);

    // The client's side.
    [[nodiscard]] std::string hello() const;
    [[nodiscard]] std::string answer(ByteReader& challenge);
    /// Returns the client's peer number.
    [[nodiscard]] std::uint32_t accept(ByteReader& welcome) const;

    // The host's side.
    [[nodiscard]] std::string challenge(ByteReader& hello);
    void check(ByteReader& answer) const;
    [[nodiscard]] std::string welcome(std::uint32_t peer) const;

private:
    [[nodiscard]] std::string proof(bool of_host) const;
    [[nodiscard]] bool proves(std::string_view given, bool of_host) const;

    Credentials* credentials_;
    std::string own_nonce_;
    std::string other_nonce_;
    bool hosting_ = false;
};

/// Recordings hold text, so packets are stored in base64.
[[nodiscard]] TROUPE_API std::string to_base64(std::string_view bytes);
[[nodiscard]] std::string from_base64(std::string_view text);

}  // namespace troupe::net

#pragma once

// The handshake that follows the key exchange, inside the tunnel. Each side proves that it knows
// the secret by signing the tunnel's public keys with a key that is slow to derive. So the secret
// is never sent, a proof is worthless in any other tunnel, and one who only listens sees no proof.

#include "manifest.hpp"

#include <troupe/core/compiler.hpp>

#include <stdexcept>

namespace troupe::net {

/// The other side follows the protocol, but is not allowed to join. The text says why.
class TROUPE_API Refused : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A secret of 100 random bits, in a form that can be read aloud.
[[nodiscard]] std::string make_join_code();

class TROUPE_API Handshake {
public:
    /// If the secret looks like a join code, its capitals, dashes and spaces do not matter.
    explicit Handshake(std::string_view secret);

    // `transcript` is the tunnel's. A function that takes a packet throws `Refused` or
    // `MalformedBytes`.

    /// The host's side. It derives its key for the first challenge, and keeps it.
    [[nodiscard]] std::string challenge();
    [[nodiscard]] std::string welcome(ByteReader& answer, const std::string& transcript) const;

    /// The client's side.
    [[nodiscard]] std::string answer(ByteReader& challenge, const std::string& transcript);
    void accept(ByteReader& welcome, const std::string& transcript) const;

private:
    void use_salt(std::string_view salt);

    std::string secret_;
    std::string salt_;
    std::string key_;
};

/// The scene that a host runs.
struct SceneNotice {
    /// Random, and new for each load.
    std::string token{};
    /// From the game's folder.
    std::string name{};
    /// The digests of the scenes that the host has run, ending with this one.
    std::vector<std::uint64_t> digests{};
};

void transfer_fields(auto& stream, ext::MaybeConst<SceneNotice> auto& notice) {
    stream(notice.token, notice.name, notice.digests);
}

/// What a client tells the host when it has the host's scene. Its manifest follows.
struct Application {
    /// That of the `SceneNotice`.
    std::string token{};
    /// Only this client and the host know it, so it shows who has come back.
    std::string identity{};
    bool spectator = false;
};

void transfer_fields(auto& stream, ext::MaybeConst<Application> auto& application) {
    stream(application.token, application.identity, application.spectator);
}

}  // namespace troupe::net

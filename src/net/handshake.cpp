#include "handshake.hpp"

#include "protocol.hpp"

#include <fmt/core.h>
#include <sodium.h>

namespace troupe::net {
namespace {

constexpr std::size_t nonce_size = 32;

unsigned char* raw(std::string& bytes) {
    return reinterpret_cast<unsigned char*>(bytes.data());
}

const unsigned char* raw(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

std::string random_bytes(std::size_t size) {
    if (sodium_init() < 0) {
        throw Error{"libsodium cannot start, so there are no random numbers for a handshake"};
    }
    std::string bytes(size, '\0');
    randombytes_buf(bytes.data(), size);
    return bytes;
}

}  // namespace

void Credentials::make_key(std::string_view with_salt) {
    salt = with_salt.empty() ? random_bytes(crypto_pwhash_SALTBYTES) : with_salt;
    key.assign(crypto_auth_KEYBYTES, '\0');
    if (!secret.empty() && crypto_pwhash(raw(key), key.size(), secret.data(), secret.size(),
                                         raw(salt), crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE,
                                         crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE,
                                         crypto_pwhash_ALG_ARGON2ID13) != 0) {
        throw Error{"there is not enough memory to make a key from the join secret"};
    }
}

Handshake::Handshake(Credentials& credentials)
    : credentials_{&credentials}, own_nonce_{random_bytes(nonce_size)} {}

std::string Handshake::hello() const {
    return ByteWriter{}.plain(Kind::hello).varint(protocol_version).bytes + own_nonce_;
}

std::string Handshake::challenge(ByteReader& hello) {
    if (const std::uint64_t version = hello.varint(); version != protocol_version) {
        throw Refused{
            fmt::format("the host speaks protocol {} and the client {}; use one version "
                        "of Troupe",
                        protocol_version, version)};
    }
    hosting_ = true;
    other_nonce_ = hello.take(nonce_size);
    return ByteWriter{}.plain(Kind::challenge).bytes + own_nonce_ + credentials_->salt;
}

std::string Handshake::answer(ByteReader& challenge) {
    other_nonce_ = challenge.take(nonce_size);
    credentials_->make_key(challenge.take(crypto_pwhash_SALTBYTES));
    ByteWriter out;
    out.plain(Kind::answer).bytes += proof(false);
    write(out, credentials_->manifest);
    return out.bytes;
}

void Handshake::check(ByteReader& answer) const {
    if (!proves(answer.take(crypto_auth_BYTES), false)) {
        throw Refused{credentials_->secret.empty() ? "the host has no join secret; give none"
                                                   : "the join secret is wrong, or was not given"};
    }
    if (const std::string found = differences(credentials_->manifest, read_manifest(answer));
        !found.empty()) {
        throw Refused{found};
    }
}

std::string Handshake::welcome(std::uint32_t peer) const {
    ByteWriter out;
    out.plain(Kind::welcome).bytes += proof(true);
    return out.varint(peer).bytes;
}

std::uint32_t Handshake::accept(ByteReader& welcome) const {
    if (!proves(welcome.take(crypto_auth_BYTES), true)) {
        throw Refused{"the host does not know the join secret"};
    }
    return welcome.varint32();
}

std::string Handshake::proof(bool of_host) const {
    const std::string signed_text =
        (of_host ? "host" : "client") +
        (hosting_ ? own_nonce_ + other_nonce_ : other_nonce_ + own_nonce_);
    std::string tag(crypto_auth_BYTES, '\0');
    crypto_auth(raw(tag), raw(signed_text), signed_text.size(), raw(credentials_->key));
    return tag;
}

bool Handshake::proves(std::string_view given, bool of_host) const {
    return sodium_memcmp(given.data(), proof(of_host).data(), crypto_auth_BYTES) == 0;
}

std::string to_base64(std::string_view bytes) {
    std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
    sodium_bin2base64(text.data(), text.size(), raw(bytes), bytes.size(),
                      sodium_base64_VARIANT_ORIGINAL);
    text.pop_back();
    return text;
}

std::string from_base64(std::string_view text) {
    std::string bytes(text.size(), '\0');
    std::size_t size = 0;
    if (sodium_base642bin(raw(bytes), bytes.size(), text.data(), text.size(), nullptr, &size,
                          nullptr, sodium_base64_VARIANT_ORIGINAL) != 0) {
        throw MalformedBytes{"it is not base64"};
    }
    bytes.resize(size);
    return bytes;
}

}  // namespace troupe::net

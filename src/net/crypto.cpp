#include "crypto.hpp"

#include "protocol.hpp"

#include <troupe/core/error.hpp>

#include <sodium.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace troupe::net {
namespace {

static_assert(key_size == crypto_auth_KEYBYTES && signature_size == crypto_auth_BYTES);
static_assert(key_size == crypto_kx_PUBLICKEYBYTES && salt_size == crypto_pwhash_SALTBYTES);
static_assert(key_size == crypto_kx_SECRETKEYBYTES);
static_assert(key_size == crypto_kx_SESSIONKEYBYTES);
static_assert(key_size == crypto_aead_chacha20poly1305_ietf_KEYBYTES);

constexpr std::size_t tag_size = crypto_aead_chacha20poly1305_ietf_ABYTES;

unsigned char* raw(std::string& bytes) {
    return reinterpret_cast<unsigned char*>(bytes.data());
}

const unsigned char* raw(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

void start_sodium() {
    if (sodium_init() < 0) {
        throw Error{"libsodium cannot start, so there are no random numbers for a connection"};
    }
}

auto nonce_for(std::uint64_t number) {
    std::array<unsigned char, crypto_aead_chacha20poly1305_ietf_NPUBBYTES> nonce{};
    std::memcpy(nonce.data(), &number, sizeof number);
    return nonce;
}

}  // namespace

std::string random_bytes(std::size_t size) {
    start_sodium();
    std::string bytes(size, '\0');
    randombytes_buf(bytes.data(), size);
    return bytes;
}

std::string key_from_secret(std::string_view secret, std::string_view salt) {
    std::string key(key_size, '\0');
    if (!secret.empty() && crypto_pwhash(raw(key), key.size(), secret.data(), secret.size(),
                                         raw(salt), crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE,
                                         crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE,
                                         crypto_pwhash_ALG_ARGON2ID13) != 0) {
        throw Error{"there is not enough memory to make a key from the join secret"};
    }
    return key;
}

std::string sign(std::string_view key, std::string_view text) {
    std::string signature(signature_size, '\0');
    crypto_auth(raw(signature), raw(text), text.size(), raw(key));
    return signature;
}

bool is_signed(std::string_view key, std::string_view text, std::string_view signature) {
    return signature.size() == signature_size &&
           crypto_auth_verify(raw(signature), raw(text), text.size(), raw(key)) == 0;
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

Tunnel::Tunnel(bool hosts) : hosts_{hosts}, own_key_(key_size, '\0') {
    start_sodium();
    crypto_kx_keypair(raw(own_key_), private_key_.data());
}

Tunnel::~Tunnel() {
    for (Key* key : {&private_key_, &receiving_key_, &sending_key_}) {
        sodium_memzero(key->data(), key->size());
    }
}

bool Tunnel::agree(std::string_view other_key) {
    const auto exchange = hosts_ ? crypto_kx_server_session_keys : crypto_kx_client_session_keys;
    if (other_key.size() != key_size ||
        exchange(receiving_key_.data(), sending_key_.data(), raw(own_key_), private_key_.data(),
                 raw(other_key)) != 0) {
        return false;
    }
    other_key_ = other_key;
    return true;
}

std::string Tunnel::transcript() const {
    return hosts_ ? own_key_ + other_key_ : other_key_ + own_key_;
}

std::string Tunnel::seal(std::string_view plain) {
    std::string datagram = ByteWriter{}.plain(marker).varint(++sent_).bytes;
    const std::size_t header = datagram.size();
    datagram.resize(header + plain.size() + tag_size);
    crypto_aead_chacha20poly1305_ietf_encrypt(raw(datagram) + header, nullptr, raw(plain),
                                              plain.size(), raw(datagram), header, nullptr,
                                              nonce_for(sent_).data(), sending_key_.data());
    return datagram;
}

std::optional<std::string> Tunnel::open(std::string_view datagram) try {
    ByteReader in{datagram};
    in.plain<char>();
    const std::uint64_t number = in.varint();
    const std::string_view sealed = in.rest();
    const bool is_stale =
        number <= newest_ && (newest_ - number >= replay_window || opened_[newest_ - number]);
    if (other_key_.empty() || is_stale || sealed.size() < tag_size) {
        return std::nullopt;
    }
    std::string plain(sealed.size() - tag_size, '\0');
    if (crypto_aead_chacha20poly1305_ietf_decrypt(
            raw(plain), nullptr, nullptr, raw(sealed), sealed.size(), raw(datagram),
            datagram.size() - sealed.size(), nonce_for(number).data(),
            receiving_key_.data()) != 0) {
        return std::nullopt;
    }
    if (number > newest_) {
        opened_ <<= std::min<std::uint64_t>(number - std::exchange(newest_, number), replay_window);
    }
    opened_.set(newest_ - number);
    return plain;
} catch (const MalformedBytes&) {
    return std::nullopt;
}

}  // namespace troupe::net

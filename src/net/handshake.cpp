#include "handshake.hpp"

#include "crypto.hpp"

namespace troupe::net {
namespace {

/// Crockford's base 32, which has no letter that looks like a digit.
constexpr std::string_view code_letters = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
constexpr std::size_t code_length = 20;
constexpr std::size_t code_group = 4;

/// A join code as its letters alone, or any other secret as it is.
std::string plain_secret(std::string_view secret) {
    std::string letters;
    for (const char typed : secret) {
        const char capital =
            typed >= 'a' && typed <= 'z' ? static_cast<char>(typed - 'a' + 'A') : typed;
        if (capital == 'O' || capital == 'I' || capital == 'L') {
            letters += capital == 'O' ? '0' : '1';
        } else if (std::string_view{"- \t\r\n"}.find(capital) == std::string_view::npos) {
            letters += capital;
        }
    }
    const bool is_code = letters.size() == code_length &&
                         letters.find_first_not_of(code_letters) == std::string::npos;
    return is_code ? letters : std::string{secret};
}

}  // namespace

std::string make_join_code() {
    std::string code;
    for (const char random : random_bytes(code_length)) {
        code += code.size() % (code_group + 1) == code_group ? "-" : "";
        code += code_letters[static_cast<unsigned char>(random) % code_letters.size()];
    }
    return code;
}

Handshake::Handshake(std::string_view secret) : secret_{plain_secret(secret)} {}

void Handshake::use_salt(std::string_view salt) {
    if (salt != salt_) {
        key_ = key_from_secret(secret_, salt);
        salt_ = salt;
    }
}

std::string Handshake::challenge() {
    if (salt_.empty()) {
        use_salt(random_bytes(salt_size));
    }
    return ByteWriter{}.plain(Kind::challenge).bytes + salt_;
}

std::string Handshake::answer(ByteReader& challenge, const std::string& transcript) {
    use_salt(challenge.take(salt_size));
    return ByteWriter{}.plain(Kind::answer).bytes + sign(key_, "client" + transcript);
}

std::string Handshake::welcome(ByteReader& answer, const std::string& transcript) const {
    if (!is_signed(key_, "client" + transcript, answer.take(signature_size))) {
        throw Refused{secret_.empty() ? "the host has no join secret; give none"
                                      : "the join secret is wrong, or was not given"};
    }
    return ByteWriter{}.plain(Kind::welcome).bytes + sign(key_, "host" + transcript);
}

void Handshake::accept(ByteReader& welcome, const std::string& transcript) const {
    if (!is_signed(key_, "host" + transcript, welcome.take(signature_size))) {
        throw Refused{"the host does not know the join secret"};
    }
}

}  // namespace troupe::net

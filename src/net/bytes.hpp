#pragma once

// Packets are little-endian. A number is seven bits a byte, lowest first; text is its length and
// its bytes.

#include <array>
#include <bit>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace troupe::net {

static_assert(std::endian::native == std::endian::little);

/// No sound peer would have sent the packet.
class Malformed : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

class Writer {
public:
    template <class T>
    Writer& plain(T value) {
        const auto raw = std::bit_cast<std::array<char, sizeof(T)>>(value);
        bytes.append(raw.data(), raw.size());
        return *this;
    }

    Writer& number(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7U) {
            bytes += static_cast<char>(value | 0x80U);
        }
        bytes += static_cast<char>(value);
        return *this;
    }

    Writer& text(std::string_view value) {
        number(value.size());
        bytes += value;
        return *this;
    }

    std::string bytes;
};

/// Every read throws `Malformed` rather than go past the end.
class Reader {
public:
    explicit Reader(std::string_view bytes) : rest_{bytes} {}

    [[nodiscard]] bool done() const { return rest_.empty(); }

    std::string_view take(std::uint64_t size) {
        if (size > rest_.size()) {
            throw Malformed{"it ends early"};
        }
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }

    /// For a type of which any bytes are a value.
    template <class T>
    T plain() {
        std::array<char, sizeof(T)> raw{};
        take(raw.size()).copy(raw.data(), raw.size());
        return std::bit_cast<T>(raw);
    }

    bool flag() { return plain<std::uint8_t>() != 0; }

    std::uint64_t number() {
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 64; shift += 7) {
            const auto byte = plain<std::uint8_t>();
            value |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80) {
                return value;
            }
        }
        throw Malformed{"a number is too long"};
    }

    std::uint32_t id() {
        const std::uint64_t value = number();
        if (value > UINT32_MAX) {
            throw Malformed{"an id is too large"};
        }
        return static_cast<std::uint32_t>(value);
    }

    std::string_view text() { return take(number()); }

private:
    std::string_view rest_;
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

#pragma once

#include <troupe/core/compiler.hpp>

// Writes and reads little-endian binary data, such as baked assets and network packets.
//
// To store a struct, list its fields once, in a `transfer_fields` in the struct's namespace:
//
//     struct Sound { std::string name; std::uint32_t rate = 0; std::vector<float> samples; };
//
//     void transfer_fields(auto& stream, troupe::ext::MaybeConst<Sound> auto& sound) {
//         stream(sound.name, sound.rate, sound.samples);
//     }
//
//     troupe::ext::ByteWriter out;
//     out(sound);
//     const auto copy = troupe::ext::ByteReader{out.bytes}.read<Sound>();
//
// The bytes hold no names or types, so begin a file with a version number of your own.

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

namespace troupe::ext {

static_assert(std::endian::native == std::endian::little,
              "values are copied as they lie in memory");

/// The bytes are damaged, or were not written in the way that they are being read.
class TROUPE_API MalformedBytes : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Whether a type is copied as it lies in memory, which makes a long list of it fast. That is so
/// for numbers, enums and GLM's types. Specialise it for a struct of those that has no padding.
template <class T>
inline constexpr bool is_plain_data =
    (std::is_arithmetic_v<T> && !std::same_as<T, bool>) || std::is_enum_v<T> || requires {
        typename T::value_type;
        T::length();
    };

/// `T` or `const T`, so that one `transfer_fields` serves both reading and writing.
template <class Given, class T>
concept MaybeConst = std::same_as<std::remove_const_t<Given>, T>;

/// A `std::vector` or a `std::string`.
template <class T>
concept ContiguousList = requires(T list) {
    list.resize(0);
    list.data();
};

class ByteWriter {
public:
    /// Writes the value as it lies in memory.
    template <class T>
    ByteWriter& plain(T value) {
        const auto raw = std::bit_cast<std::array<char, sizeof(T)>>(value);
        bytes.append(raw.data(), raw.size());
        return *this;
    }

    /// Writes seven bits to a byte, lowest first (LEB128), so that a small number takes one byte.
    ByteWriter& varint(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7U) {
            bytes += static_cast<char>(value | 0x80U);
        }
        bytes += static_cast<char>(value);
        return *this;
    }

    /// Writes the length as a varint, and then the bytes.
    ByteWriter& text(std::string_view value) {
        varint(value.size());
        bytes += value;
        return *this;
    }

    /// Writes each value in turn. A `bool` is one byte. A `std::optional` is a `bool` and then its
    /// value, if any. A vector or a string is a 64-bit count and then its elements. A struct that
    /// is not plain data is the fields that its `transfer_fields` lists.
    ByteWriter& operator()(const auto&... values) {
        (write(values), ...);
        return *this;
    }

    /// All that has been written. Append to it to write bytes as they are.
    std::string bytes;

private:
    template <class T>
    void write(const std::optional<T>& value) {
        write(value.has_value());
        if (value) {
            write(*value);
        }
    }

    template <class T>
    void write(const T& value) {
        if constexpr (is_plain_data<T> || std::same_as<T, bool>) {
            plain(value);
        } else if constexpr (ContiguousList<T>) {
            write_list(value);
        } else {
            transfer_fields(*this, value);
        }
    }

    template <class T>
    void write_list(const T& list) {
        plain<std::uint64_t>(list.size());
        if constexpr (is_plain_data<typename T::value_type>) {
            bytes.append(reinterpret_cast<const char*>(list.data()), list.size() * sizeof(list[0]));
        } else {
            for (const auto& element : list) {
                write(element);
            }
        }
    }
};

/// Reads what a `ByteWriter` wrote, with the function of the same name. It is safe for any bytes:
/// a read that would pass their end throws `MalformedBytes`. The caller must still check the
/// values, such as an enum's range. The bytes must outlive the reader and the views that it gives.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_{bytes} {}

    /// The bytes that have not been read yet.
    [[nodiscard]] std::string_view rest() const { return rest_; }
    [[nodiscard]] bool done() const { return rest_.empty(); }

    /// The next `size` bytes, as they are.
    std::string_view take(std::uint64_t size) {
        require_bytes(size, 1);
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }

    /// For a type of which any bytes are a valid value. Use `flag` for a `bool`.
    template <class T>
    T plain() {
        std::array<char, sizeof(T)> raw{};
        take(raw.size()).copy(raw.data(), raw.size());
        return std::bit_cast<T>(raw);
    }

    bool flag() { return plain<std::uint8_t>() != 0; }

    std::uint64_t varint() {
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 64; shift += 7) {
            const auto byte = plain<std::uint8_t>();
            value |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80) {
                return value;
            }
        }
        throw MalformedBytes{"a number is too long"};
    }

    /// A varint that must fit in 32 bits.
    std::uint32_t varint32() {
        const std::uint64_t value = varint();
        if (value > UINT32_MAX) {
            throw MalformedBytes{"a number is too large"};
        }
        return static_cast<std::uint32_t>(value);
    }

    std::string_view text() { return take(varint()); }

    /// Reads into each value in turn.
    void operator()(auto&... values) { (fill(values), ...); }

    /// The same for one new value.
    template <class T>
    T read() {
        T value{};
        fill(value);
        return value;
    }

private:
    void require_bytes(std::uint64_t count, std::size_t each) const {
        if (count > rest_.size() / each) {
            throw MalformedBytes{"it ends early"};
        }
    }

    template <class T>
    void fill(std::optional<T>& value) {
        value.reset();
        if (flag()) {
            fill(value.emplace());
        }
    }

    template <class T>
    void fill(T& value) {
        if constexpr (std::same_as<T, bool>) {
            value = flag();
        } else if constexpr (is_plain_data<T>) {
            value = plain<T>();
        } else if constexpr (ContiguousList<T>) {
            fill_list(value);
        } else {
            transfer_fields(*this, value);
        }
    }

    /// A damaged count must not allocate much, so a list grows only as its bytes are found.
    template <class T>
    void fill_list(T& list) {
        const auto count = plain<std::uint64_t>();
        if constexpr (is_plain_data<typename T::value_type>) {
            require_bytes(count, sizeof(list[0]));
            list.resize(count);
            const std::string_view raw = take(count * sizeof(list[0]));
            raw.copy(reinterpret_cast<char*>(list.data()), raw.size());
        } else {
            require_bytes(count, 1);
            for (list.clear(); list.size() < count;) {
                fill(list.emplace_back());
            }
        }
    }

    std::string_view rest_;
};

}  // namespace troupe::ext

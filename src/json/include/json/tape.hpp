#pragma once

// Parsed JSON as a flat tape of 16-byte tokens, each of which knows where it was written. An
// object's tokens are its keys and values in turn. Comments stay in the source, between the tokens.

#include "base/growing_array.hpp"
#include "json/source.hpp"

#include <troupe/core/value.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace troupe::json {

enum class JsonKind : std::uint8_t { null, boolean, integer, natural, real, string, list, object };

struct Tape {
    struct Token {
        JsonKind kind = JsonKind::null;
        /// A string with escapes lies in `unescaped`; any other is read from the source.
        bool escaped = false;
        /// A key that its object has already had, which the parser has reported.
        bool repeated = false;
        std::uint32_t offset = 0;
        /// A number's bits. For a string or a container, the low half is its size, and the high
        /// half is where its text starts or which token comes after it.
        std::uint64_t bits = 0;
    };

    Source source;
    base::GrowingArray<Token> tokens{};
    std::string unescaped{};
    /// How many of the tokens are objects.
    std::size_t objects = 0;
};

/// A view of one value on a tape.
class Json {
public:
    /// Steps over a list's items, or an object's keys.
    class Iterator {
    public:
        Iterator(const Tape* tape, std::uint32_t index, bool keys)
            : tape_{tape}, index_{index}, keys_{keys} {}

        Json operator*() const { return Json{*tape_, index_}; }
        Iterator& operator++() {
            index_ = Json{*tape_, keys_ ? index_ + 1 : index_}.after();
            return *this;
        }
        bool operator==(const Iterator&) const = default;

    private:
        const Tape* tape_;
        std::uint32_t index_;
        bool keys_;
    };

    Json(const Tape& tape, std::uint32_t index) : tape_{&tape}, index_{index} {}

    [[nodiscard]] JsonKind kind() const { return token().kind; }
    [[nodiscard]] bool is(JsonKind wanted) const { return kind() == wanted; }
    [[nodiscard]] std::uint32_t index() const { return index_; }
    [[nodiscard]] std::uint32_t offset() const { return token().offset; }
    [[nodiscard, TROUPE_ALWAYS_INLINE]] Place place() const { return {tape_->source, offset()}; }
    /// Empty unless it is a string.
    [[nodiscard, TROUPE_ALWAYS_INLINE]] std::string_view text() const {
        const Tape::Token& string = token();
        if (string.kind != JsonKind::string) {
            return {};
        }
        const char* store = string.escaped ? tape_->unescaped.data() : tape_->source->text().data();
        return {store + (string.bits >> 32U), static_cast<std::uint32_t>(string.bits)};
    }
    /// Whether it is a string with that text. It is inlined, so that a literal needs no call.
    [[nodiscard, TROUPE_ALWAYS_INLINE]] bool says(std::string_view wanted) const {
        return size() == wanted.size() && is(JsonKind::string) && text() == wanted;
    }
    /// The value as the source has it, with the comments inside it.
    [[nodiscard]] std::string_view written() const;
    /// Of a list or an object.
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(token().bits); }

    /// Anything but a list or an object is an empty range.
    [[nodiscard]] Iterator begin() const { return {tape_, index_ + 1, is(JsonKind::object)}; }
    [[nodiscard]] Iterator end() const { return {tape_, after(), is(JsonKind::object)}; }
    /// Another value on the same tape.
    [[nodiscard]] Json at(std::uint32_t index) const { return {*tape_, index}; }
    /// For a key: what it stands before.
    [[nodiscard]] Json value() const { return {*tape_, index_ + 1}; }
    [[nodiscard]] bool repeated() const { return token().repeated; }
    [[nodiscard, TROUPE_ALWAYS_INLINE]] std::optional<Json> find(std::string_view key) const {
        if (is(JsonKind::object)) {
            for (const Json candidate : *this) {
                if (candidate.says(key)) {
                    return candidate.value();
                }
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] Value to_value() const;
    /// Empty unless it is a list of at most four numbers, which are all in the range of a float.
    [[nodiscard]] std::optional<Value::Floats> to_floats() const;

private:
    [[nodiscard]] const Tape::Token& token() const { return tape_->tokens[index_]; }
    [[nodiscard]] std::uint32_t after() const {
        return kind() >= JsonKind::list ? static_cast<std::uint32_t>(token().bits >> 32U)
                                        : index_ + 1;
    }

    const Tape* tape_;
    std::uint32_t index_;
};

/// "a list", "text", and so on.
const char* kind_name(JsonKind kind);

}  // namespace troupe::json

#include "read/json_writer.hpp"

#include "base/unicode.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>
#include <span>

namespace troupe::scene {
namespace {

struct Writer {
    std::string& out;

    void operator()(std::nullptr_t) const { out += "null"; }
    void operator()(bool value) const { out += value ? "true" : "false"; }
    void operator()(const std::string& text) const { append_json_text(out, text); }
    void operator()(const Value& value) const { std::visit(*this, value.data()); }
    void operator()(const Value::List& items) const { sequence('[', items, ']'); }
    void operator()(const Value::Map& entries) const { sequence('{', entries, '}'); }
    void operator()(const Ticket& ticket) const { (*this)(ticket.active()); }
    void operator()(Actor actor) const { actor ? (*this)(actor.path()) : (*this)(nullptr); }

    void operator()(const Prefab& prefab) const {
        prefab ? (*this)(prefab.name()) : (*this)(nullptr);
    }

    void operator()(const Value::Floats& floats) const {
        sequence('[', std::span{floats.items}.first(floats.size), ']');
    }

    void operator()(const Value::Map::value_type& entry) const {
        append_json_text(out, entry.first);
        out += ": ";
        (*this)(entry.second);
    }

    template <class Number>
        requires std::is_arithmetic_v<Number>
    void operator()(Number number) const {
        if (std::isnan(number)) {
            out += R"("NaN")";
        } else if (std::isinf(number)) {
            out += number > 0 ? R"("Infinity")" : R"("-Infinity")";
        } else if (number == 0 && std::signbit(number)) {
            out += "-0.0";  // "-0" would read back as an integer, without its sign.
        } else if (std::is_same_v<Number, float> && number != 0 && std::fabs(number) < 1e-20) {
            // A reader rounds to a double first, which spoils the shortest form of 7.038531e-26F.
            (*this)(static_cast<double>(number));
        } else {
            std::array<char, 32> digits{};
            char* first = digits.data();
            out.append(first, std::to_chars(first, first + digits.size(), number).ptr);
        }
    }

    template <class Items>
    void sequence(char opening, const Items& items, char closing) const {
        out += opening;
        const char* separator = "";
        for (const auto& item : items) {
            out += std::exchange(separator, ", ");
            (*this)(item);
        }
        out += closing;
    }
};

}  // namespace

void append_json_text(std::string& out, std::string_view text) {
    out += '"';
    while (!text.empty()) {
        const std::size_t size = base::character_size(text);
        const auto first = static_cast<unsigned char>(text.front());
        if (size == 0) {
            out += "\\ufffd";
        } else if (const char32_t code = size == 1 ? first : base::code_of(text.substr(0, size));
                   base::is_control(code)) {
            out += fmt::format("\\u{:04x}", std::uint32_t{code});
        } else {
            out += first == '"' || first == '\\' ? "\\" : "";
            out += text.substr(0, size);
        }
        text.remove_prefix(size == 0 ? 1 : size);
    }
    out += '"';
}

void append_json(std::string& out, const Value& value) {
    Writer{out}(value);
}

}  // namespace troupe::scene

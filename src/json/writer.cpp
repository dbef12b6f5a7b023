#include "json/writer.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"

#include <troupe/core/actor.hpp>
#include <troupe/core/error.hpp>
#include <troupe/core/prefab.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <span>

namespace troupe::json {

namespace {

void append_string(std::string& out, std::string_view text, bool for_people) {
    const std::string_view short_escapes = for_people ? "\"\\\n\r\t" : "\"\\";
    out += '"';
    while (true) {
        const auto special = std::ranges::find_if(text, [](unsigned char byte) {
            return byte < ' ' || byte > '~' || byte == '"' || byte == '\\';
        });
        out += std::string_view{text.begin(), special};
        text = {special, text.end()};
        if (text.empty()) {
            break;
        }
        const auto [code, size, valid] = base::first_character(text);
        if (const std::size_t known = short_escapes.find(text[0]); known != std::string::npos) {
            out += {'\\', R"("\nrt)"[known]};
        } else if (!valid || base::is_control(code)) {
            out += fmt::format("\\u{:04x}", std::uint32_t{code});
        } else {
            out += text.substr(0, size);
        }
        text.remove_prefix(size);
    }
    out += '"';
}

class Writer {
public:
    /// Without a style, it writes one line for a program to read.
    Writer(std::string& out, const TextStyle* style)
        : out_{out},
          style_{style},
          space_{style != nullptr ? std::string_view{style->space} : " "} {}

    void operator()(std::nullptr_t) { out_ += "null"; }
    void operator()(bool value) { out_ += value ? "true" : "false"; }
    void operator()(const std::string& text) { append_string(out_, text, style_ != nullptr); }
    void operator()(const Value& value) { std::visit(*this, value.data()); }
    void operator()(const Value::List& items) { list(items); }
    void operator()(const Value::Floats& floats) {
        list(std::span{floats.items}.first(floats.size));
    }
    void operator()(const Ticket& ticket) { (*this)(ticket.active()); }
    void operator()(Actor actor) { actor ? (*this)(actor.path()) : (*this)(nullptr); }
    void operator()(const Prefab& prefab) { prefab ? (*this)(prefab.name()) : (*this)(nullptr); }

    void operator()(const Value::Map& entries) {
        out_ += '{';
        ++depth_;
        for (const auto& entry : entries) {
            const bool first = &entry == entries.data();
            out_ += first ? "" : ",";
            gap(first);
            (*this)(entry.first);
            (out_ += ':') += space_;
            (*this)(entry.second);
        }
        --depth_;
        if (!entries.empty()) {
            gap(true);
        }
        out_ += '}';
    }

    template <class Number>
        requires std::is_arithmetic_v<Number>
    void operator()(Number number) {
        if (style_ != nullptr) {
            if (!std::isfinite(number)) {
                throw Error{"a scene holds only finite numbers"};
            }
            out_ += number == 0 ? "0" : fmt::format("{}", number);
        } else if (std::isnan(number)) {
            out_ += R"("NaN")";
        } else if (std::isinf(number)) {
            out_ += number > 0 ? R"("Infinity")" : R"("-Infinity")";
        } else if (number == 0 && std::signbit(number)) {
            out_ += "-0.0";  // "-0" would read back as an integer, without its sign.
        } else if (std::is_same_v<Number, float> && number != 0 && std::fabs(number) < 1e-20) {
            // A reader rounds to a double first, which spoils the shortest form of 7.038531e-26F.
            (*this)(static_cast<double>(number));
        } else {
            std::array<char, 32> digits{};
            char* first = digits.data();
            out_.append(first, std::to_chars(first, first + digits.size(), number).ptr);
        }
    }

private:
    template <class Items>
    void list(const Items& items) {
        out_ += '[';
        for (const auto& item : items) {
            if (&item != items.data()) {
                (out_ += ',') += space_;
            }
            (*this)(item);
        }
        out_ += ']';
    }

    /// Writes the white space before a key or a closing brace.
    void gap(bool at_brace) {
        if (style_ != nullptr && style_->expanded) {
            out_ += style_->newline;
            for (std::size_t level = 0; level < depth_; ++level) {
                out_ += style_->indent;
            }
        } else if (!at_brace) {
            out_ += space_;
        } else if (style_ != nullptr) {
            out_ += style_->padding;
        }
    }

    std::string& out_;
    const TextStyle* style_;
    std::string_view space_;
    std::size_t depth_ = 0;
};

}  // namespace

void append_json_text(std::string& out, std::string_view text) {
    append_string(out, text, false);
}

void append_json(std::string& out, const Value& value) {
    Writer{out, nullptr}(value);
}

std::string write_json(const Value& value, const TextStyle& style) {
    std::string text;
    Writer{text, &style}(value);
    return text;
}

TextStyle style_of(std::string_view text) {
    constexpr std::size_t none = std::string_view::npos;
    TextStyle style;
    auto& [newline, indent, space, padding, expanded] = style;
    constexpr std::size_t sample = 1U << 16U;
    text = text.substr(0, sample);
    const std::size_t end = text.find_first_of("\r\n");
    if (end != none) {
        newline = text.substr(end, text.substr(end, 2) == "\r\n" ? 2 : 1);
    }
    for (std::size_t at = end; at != none; at = text.find_first_of("\r\n", at + 1)) {
        const std::size_t first = text.find_first_not_of(" \t", at + 1);
        if (first != none && first > at + 1 && (text[first] == '"' || text[first] == '{')) {
            indent = text.substr(at + 1, first - at - 1);
            break;
        }
    }
    if (const std::size_t colon = text.find("\":"); colon != none && colon + 2 < text.size()) {
        space = std::string_view{" \t\r\n"}.find(text[colon + 2]) == none ? "" : " ";
        newline = space.empty() && end >= text.size() - newline.size() ? "" : newline;
    }
    const std::size_t tight = text.find("{\"");
    const std::size_t padded = text.find("{ \"");
    padding = tight < padded ? "" : " ";
    const std::size_t outermost = text.find('{');
    expanded = tight == none && padded == none && outermost != none && !newline.empty() &&
               text.find('{' + newline, outermost + 1) != none;
    return style;
}

std::optional<Value::List> items_of(const Value& value) {
    if (const auto* floats = std::get_if<Value::Floats>(&value.data())) {
        return Value::List(floats->items.begin(), floats->items.begin() + floats->size);
    }
    const auto* list = std::get_if<Value::List>(&value.data());
    return list != nullptr ? std::optional{*list} : std::nullopt;
}

}  // namespace troupe::json

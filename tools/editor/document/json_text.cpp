#include "document/json_text.hpp"

#include "document/encoding.hpp"

#include <troupe/core/actor.hpp>
#include <troupe/core/error.hpp>
#include <troupe/core/prefab.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace troupe::editor {
namespace {

constexpr std::size_t none = std::string_view::npos;
constexpr std::size_t deepest = 1024;

std::size_t end_of_string(std::string_view text, std::size_t quote) {
    for (std::size_t at = quote + 1; at < text.size(); ++at) {
        if (text[at] == '"') {
            return at + 1;
        }
        at += text[at] == '\\' ? 1 : 0;
    }
    refuse_unsound();
}

std::size_t end_of_comment(std::string_view text, std::size_t slash) {
    if (text.substr(slash, 2) == "//") {
        return std::min(text.find_first_of("\r\n", slash), text.size());
    }
    const std::size_t closing = text.substr(slash, 2) == "/*" ? text.find("*/", slash + 2) : none;
    if (closing == none) {
        refuse_unsound();
    }
    return closing + 2;
}

std::size_t end_of_container(std::string_view text) {
    std::size_t depth = 0;
    for (std::size_t at = 0; at < text.size() && depth <= deepest;) {
        const char byte = text[at];
        at = byte == '"'   ? end_of_string(text, at)
             : byte == '/' ? end_of_comment(text, at)
                           : at + 1;
        if (byte == '[' || byte == '{') {
            ++depth;
        } else if ((byte == ']' || byte == '}') && --depth == 0) {
            return at;
        }
    }
    refuse_unsound();
}

/// Calls `visit` with each key and value until it returns false.
template <class Visit>
void each_item(std::string_view container, const Visit& visit) {
    std::string_view rest = container.substr(1, container.size() - 2);
    for (take_blanks(rest); !rest.empty(); take_blanks(rest)) {
        std::string_view key;
        if (container.front() == '{') {
            key = take_value(rest);
            take_blanks(rest);
            take(rest, 1);
            take_blanks(rest);
        }
        if (!visit(key, take_value(rest))) {
            return;
        }
        take_blanks(rest);
        take(rest, 1);
    }
}

std::string take_escaped(std::string_view& text) {
    std::u16string units;
    while (text.starts_with("\\u")) {
        const std::string_view digits = take(text, 6).substr(2);
        std::uint16_t unit = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), unit, 16);
        units += static_cast<char16_t>(unit);
    }
    if (!units.empty()) {
        return to_utf8(units);
    }
    const char letter = take(text, 2).back();
    const std::size_t known = std::string_view{"bfnrt"}.find(letter);
    return {known == none ? letter : "\b\f\n\r\t"[known]};
}

template <class Number>
std::optional<Value> number_in(std::string_view json) {
    Number number = 0;
    const auto [end, fault] = std::from_chars(json.data(), json.data() + json.size(), number);
    if (fault != std::errc{} || end != json.data() + json.size()) {
        return std::nullopt;
    }
    return Value{number};
}

Value read_scalar(std::string_view json) {
    if (json == "true" || json == "false") {
        return json == "true";
    }
    for (const auto read : {number_in<std::int64_t>, number_in<std::uint64_t>, number_in<double>}) {
        if (std::optional<Value> number = read(json)) {
            return *number;
        }
    }
    return {};
}

struct Writer {
    const TextStyle& style;
    std::string margin;

    std::string operator()(std::nullptr_t) const { return "null"; }
    std::string operator()(bool value) const { return value ? "true" : "false"; }
    std::string operator()(const Ticket&) const { return "null"; }
    std::string operator()(Actor actor) const { return actor ? (*this)(actor.path()) : "null"; }
    std::string operator()(const Prefab& of) const { return of ? (*this)(of.name()) : "null"; }

    template <class Number>
        requires std::is_arithmetic_v<Number>
    std::string operator()(Number number) const {
        if (!std::isfinite(number)) {
            throw Error{"a scene holds only finite numbers"};
        }
        return number == 0 ? "0" : fmt::format("{}", number);
    }

    std::string operator()(const std::string& text) const {
        constexpr std::string_view escaped = "\"\\\n\r\t";
        std::string out = "\"";
        for (const char byte : text) {
            if (const std::size_t known = escaped.find(byte); known != none) {
                out += {'\\', "\"\\nrt"[known]};
            } else if (static_cast<unsigned char>(byte) < ' ') {
                out += fmt::format("\\u{:04x}", static_cast<int>(byte));
            } else {
                out += byte;
            }
        }
        return out + '"';
    }

    std::string operator()(const Value::Floats& floats) const {
        return (*this)(Value::List(floats.items.begin(), floats.items.begin() + floats.size));
    }

    std::string operator()(const Value::List& items) const {
        std::string out;
        for (const Value& item : items) {
            out += (out.empty() ? "" : "," + style.space) + std::visit(*this, item.data());
        }
        return '[' + out + ']';
    }

    std::string operator()(const Value::Map& entries) const {
        const Writer inner{style, margin + style.indent};
        const std::string line = style.newline + inner.margin;
        std::string out;
        for (const auto& [key, value] : entries) {
            out += out.empty() ? "" : ",";
            out += style.expanded ? line : out.empty() ? style.padding : style.space;
            out += (*this)(key) + ':' + style.space + std::visit(inner, value.data());
        }
        if (!out.empty()) {
            out += style.expanded ? style.newline + margin : style.padding;
        }
        return '{' + out + '}';
    }
};

}  // namespace

TextStyle::TextStyle(std::string_view text) {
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
}

void refuse_unsound() {
    throw Error{"the file is not sound JSON; mend it in a text editor first"};
}

std::string_view take(std::string_view& text, std::size_t count) {
    const std::string_view taken = text.substr(0, count);
    text.remove_prefix(taken.size());
    return taken;
}

std::string_view take_blanks(std::string_view& text) {
    std::size_t at = 0;
    while (at < text.size()) {
        const char byte = text[at];
        if (byte == '/') {
            at = end_of_comment(text, at);
        } else if (byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t') {
            ++at;
        } else {
            break;
        }
    }
    return take(text, at);
}

std::string_view take_value(std::string_view& text) {
    const std::size_t end = text.starts_with('"') ? end_of_string(text, 0)
                            : text.starts_with('[') || text.starts_with('{')
                                ? end_of_container(text)
                                : std::min(text.find_first_of(" \t\r\n,:/]}"), text.size());
    if (end == 0) {
        refuse_unsound();
    }
    return take(text, end);
}

std::string_view take_remark(std::string_view& text) {
    std::size_t end = 0;
    std::size_t next = text.find_first_not_of(" \t");
    while (next != none && text[next] == '/') {
        end = end_of_comment(text, next);
        next = text.find_first_not_of(" \t", end);
    }
    return take(text, next != none && (text[next] == '\r' || text[next] == '\n') ? end : 0);
}

std::string unquoted(std::string_view json) {
    if (!json.starts_with('"')) {
        return {};
    }
    std::string text;
    for (json = json.substr(1, json.size() - 2); !json.empty();) {
        text += take(json, json.find('\\'));
        text += json.empty() ? std::string{} : take_escaped(json);
    }
    return text;
}

std::string_view member_in(std::string_view object, std::string_view key) {
    std::string_view found;
    if (object.starts_with('{')) {
        each_item(object, [&](std::string_view name, std::string_view value) {
            found = unquoted(name) == key ? value : found;
            return found.empty();
        });
    }
    return found;
}

Value read_json(std::string_view json) {
    if (json.starts_with('{')) {
        Value::Map entries;
        each_item(json, [&](std::string_view key, std::string_view value) {
            entries.emplace_back(unquoted(key), read_json(value));
            return true;
        });
        return entries;
    }
    if (json.starts_with('[')) {
        Value::List items;
        each_item(json, [&](std::string_view, std::string_view value) {
            items.push_back(read_json(value));
            return true;
        });
        return items;
    }
    return json.starts_with('"') ? Value{unquoted(json)} : read_scalar(json);
}

std::string write_json(const Value& value, const TextStyle& style) {
    return std::visit(Writer{style, {}}, value.data());
}

std::optional<Value::List> items_of(const Value& value) {
    if (const auto* floats = std::get_if<Value::Floats>(&value.data())) {
        return Value::List(floats->items.begin(), floats->items.begin() + floats->size);
    }
    const auto* list = std::get_if<Value::List>(&value.data());
    return list != nullptr ? std::optional{*list} : std::nullopt;
}

}  // namespace troupe::editor

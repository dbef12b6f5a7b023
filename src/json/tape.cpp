#include "json/tape.hpp"

#include "json/blanks.hpp"
#include "lexer.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <limits>

namespace troupe::json {

std::string_view Json::written() const {
    const std::string_view text = tape_->source->text();
    if (kind() < JsonKind::list) {
        return first_scalar(text.substr(offset()));
    }
    std::optional<Json> last;
    for (const Json entry : *this) {
        last = is(JsonKind::object) ? entry.value() : entry;
    }
    Lexer lexer{text.substr(last ? last->offset() + last->written().size() : offset() + 1)};
    lexer.take(',');
    lexer.take(is(JsonKind::list) ? ']' : '}');
    return {text.data() + offset(), lexer.position()};
}

Value Json::to_value() const {
    Value result;
    Value::Data& data = result.data();
    switch (kind()) {
    case JsonKind::null:
        break;
    case JsonKind::boolean:
        data = token().bits != 0;
        break;
    case JsonKind::integer:
        data = static_cast<std::int64_t>(token().bits);
        break;
    case JsonKind::natural:
        data = token().bits;
        break;
    case JsonKind::real:
        data = std::bit_cast<double>(token().bits);
        break;
    case JsonKind::string:
        data.emplace<std::string>(text());
        break;
    case JsonKind::list: {
        auto& items = data.emplace<Value::List>();
        items.reserve(size());
        for (const Json item : *this) {
            items.push_back(item.to_value());
        }
        break;
    }
    case JsonKind::object: {
        auto& entries = data.emplace<Value::Map>();
        entries.reserve(size());
        for (const Json key : *this) {
            entries.emplace_back(key.text(), key.value().to_value());
        }
        break;
    }
    }
    return result;
}

std::optional<Value::Floats> Json::to_floats() const {
    Value::Floats floats;
    if (!is(JsonKind::list) || size() > floats.items.size()) {
        return std::nullopt;
    }
    for (const Json item : *this) {
        const std::uint64_t bits = item.token().bits;
        float& part = floats.items.at(floats.size++);
        if (item.is(JsonKind::integer)) {
            part = static_cast<float>(static_cast<std::int64_t>(bits));
        } else if (item.is(JsonKind::real) &&
                   std::abs(std::bit_cast<double>(bits)) <= std::numeric_limits<float>::max()) {
            part = static_cast<float>(std::bit_cast<double>(bits));
        } else {
            return std::nullopt;
        }
    }
    return floats;
}

const char* kind_name(JsonKind kind) {
    constexpr std::array names{"null",     "true or false", "a number", "a number",
                               "a number", "text",          "a list",   "an object"};
    return names.at(static_cast<std::size_t>(kind));
}

}  // namespace troupe::json

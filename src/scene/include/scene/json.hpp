#pragma once

// The JSON part, as the scene part uses it.

#include "json/parser.hpp"
#include "json/writer.hpp"
#include "scene/faults.hpp"

namespace troupe::scene {

using json::append_json;
using json::append_json_text;
using json::Json;
using json::JsonKind;
using json::Tape;

/// As `json::parse`, with each error added to `faults`.
inline std::optional<Json> parse_json(Tape& tape, std::string_view text,
                                      std::uint64_t nesting_limit, Faults& faults) {
    return json::parse(tape, text, nesting_limit, [&](const Place& place, std::string message) {
        faults.error(place, std::move(message));
    });
}

}  // namespace troupe::scene

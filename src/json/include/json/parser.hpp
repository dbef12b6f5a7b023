#pragma once

// The parser takes JSON with comments and trailing commas.

#include "json/tape.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace troupe::json {

using OnError = std::function<void(const Place& place, std::string message)>;

/// Replaces the tape's tokens with the one value in `text`, which is part of the tape's source.
/// Parsing goes on after a duplicate key. After any other error it gives nothing.
std::optional<Json> parse(Tape& tape, std::string_view text, std::uint64_t nesting_limit,
                          const OnError& on_error);

/// Parses a text of its own, which becomes the tape's source. It lets a duplicate key pass, and
/// throws `PlacedError` for any other error.
Json parse(Tape& tape, std::string text);
/// The same, for the value alone.
Value parse_value(std::string text);

}  // namespace troupe::json

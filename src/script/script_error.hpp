#pragma once

#include "stack.hpp"

#include <map>
#include <memory>

namespace troupe::script {

/// A chunk is named after its file alone, so that a message which a script catches does not depend
/// on where the game is.
struct Line {
    std::string chunk{};
    std::uint32_t number = 0;
};

/// The path that errors show for each chunk of a script. Other chunks are left out of errors.
using ChunkPaths = std::map<std::string, std::string, std::less<>>;

class ScriptError : public Error {
public:
    ScriptError(Line at, const std::string& message, const std::string& whole = {})
        : Error{whole.empty() ? message : whole},
          parts_{std::make_shared<const Parts>(Parts{std::move(at), message})} {}

    /// The chunk is empty if the place is unknown.
    [[nodiscard]] const Line& line() const { return parts_->line; }
    /// Without the place and the stack trace.
    [[nodiscard]] const std::string& text() const { return parts_->text; }

private:
    struct Parts {
        Line line;
        std::string text;
    };

    /// Shared, so that copying the exception cannot throw.
    std::shared_ptr<const Parts> parts_;
};

Line place_of_function(lua_State* lua, int function);
/// The line of the innermost function that is in a script.
Line running_line(lua_State* lua, const ChunkPaths& chunks);
/// Takes a leading "chunk:12: " off a message of Lua's.
Line take_line(std::string& message);
/// Makes the error for a message that has just been raised. `fallback` is used if no script is on
/// the stack.
ScriptError trace_error(lua_State* lua, std::string message, const ChunkPaths& chunks,
                        const Line& fallback);

}  // namespace troupe::script

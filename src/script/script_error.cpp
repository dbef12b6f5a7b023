#include "script_error.hpp"

#include <troupe/ext/text.hpp>

#include <fmt/core.h>

#include <charconv>

namespace troupe::script {

namespace {

/// A trace shows this many of the innermost calls.
constexpr int most_calls = 12;

Line line_of(const lua_Debug& function, int number) {
    return {std::string{function.source}.substr(1),
            static_cast<std::uint32_t>(std::max(number, 0))};
}

/// Visits the calls that are in scripts, innermost first, while `visit` returns true.
void each_call(lua_State* lua, const ChunkPaths& chunks, const auto& visit) {
    lua_Debug call;
    // Finding a level takes time for each level above it.
    constexpr int deepest = 100;
    for (int level = 0; level < deepest && lua_getstack(lua, level, &call) != 0; ++level) {
        lua_getinfo(lua, "Sln", &call);
        if (const Line line = line_of(call, call.currentline);
            chunks.contains(line.chunk) && !visit(call, line)) {
            return;
        }
    }
}

}  // namespace

Line place_of_function(lua_State* lua, int function) {
    lua_Debug found;
    lua_pushvalue(lua, function);
    lua_getinfo(lua, ">S", &found);
    return line_of(found, found.linedefined);
}

Line running_line(lua_State* lua, const ChunkPaths& chunks) {
    Line found;
    each_call(lua, chunks, [&](const lua_Debug& /*call*/, const Line& line) {
        found = line;
        return false;
    });
    return found;
}

Line take_line(std::string& message) {
    const std::size_t colon = message.find(':');
    Line line{message.substr(0, colon)};
    const char* const end = message.data() + message.size();
    const auto [after, fault] =
        std::from_chars(colon == message.npos ? end : &message[colon + 1], end, line.number);
    if (fault != std::errc{} || !std::string_view{after, end}.starts_with(": ")) {
        return {};
    }
    message.erase(0, after + 2 - message.data());
    return line;
}

ScriptError trace_error(lua_State* lua, std::string message, const ChunkPaths& chunks,
                        const Line& fallback) {
    constexpr std::size_t longest = 4000;
    message = ext::valid_utf8(std::string_view{message}.substr(0, longest));
    std::string bare = message;
    Line at = take_line(bare);
    if (chunks.contains(at.chunk) || at.chunk == "troupe") {
        message = bare;
    }
    at = chunks.contains(at.chunk) ? at : running_line(lua, chunks);
    at = at.chunk.empty() ? fallback : at;
    const auto shown = [&chunks](const Line& line) {
        return fmt::format("{}:{}", chunks.at(line.chunk), line.number);
    };
    if (!chunks.contains(at.chunk)) {
        return {{}, message};
    }
    std::string whole = fmt::format("{}: {}\nstack traceback:", shown(at), message);
    int calls = 0;
    each_call(lua, chunks, [&](const lua_Debug& call, const Line& line) {
        whole += ++calls > most_calls ? "\n  ..."
                 : call.name != nullptr && *call.name != '?'
                     ? fmt::format("\n  {}: in {}", shown(line), call.name)
                 : call.linedefined == 0 ? fmt::format("\n  {}: in the file", shown(line))
                                         : fmt::format("\n  {}: in the function at line {}",
                                                       shown(line), call.linedefined);
        return calls <= most_calls;
    });
    return {at, message, calls > 0 ? whole : fmt::format("{}: {}", shown(at), message)};
}

}  // namespace troupe::script

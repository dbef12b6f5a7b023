#include "terminal.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <sys/wait.h>

#include <cstdlib>

namespace troupe::test {

bool Outcome::complains(std::string_view text) const {
    return err.find(text) != std::string::npos;
}

nlohmann::json Outcome::dump() const {
    return nlohmann::json::parse(out);
}

Outcome Terminal::shell(const std::string& line) {
    const std::string script = fmt::format(
        R"(cd "{0}" && export PATH="{1}:$PATH" XDG_CACHE_HOME="{0}/cache" && ({2}) >.out 2>.err)",
        path().string(), COMMAND_FOLDER, line);
    const int result = std::system(script.c_str());
    REQUIRE(WIFEXITED(result));
    return {.status = WEXITSTATUS(result), .out = read(".out"), .err = read(".err")};
}

Outcome Terminal::quietly(const std::string& line) {
    Outcome outcome = shell(line);
    INFO(line, "\n", outcome.err);
    REQUIRE(outcome.status == 0);
    CHECK(outcome.err.empty());
    return outcome;
}

}  // namespace troupe::test

#pragma once

#include <troupe/core/world.hpp>
#include <troupe/stock.hpp>

#include "support/scratch_folder.hpp"

#include <cstdlib>
#include <string>
#include <vector>

namespace troupe::test {

/// A world with two small models in a folder, and a model cache that is not the user's.
struct Studio : ScratchFolder {
    Studio() { setenv("XDG_CACHE_HOME", (path() / "cache").c_str(), 1); }

    static constexpr auto vertices = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

    AssetPath lamp{
        write("models/lamp.obj", std::string{vertices} + "o foot\nf 1 2 3\no shade\nf 3 2 1\n")};
    AssetPath stool{
        write("models/stool.obj", std::string{vertices} + "o foot\nf 1 2 3\no seat\nf 3 2 1\n")};
    std::vector<std::string> log;
    World world{stock_registry(),
                {.on_error = OnError::rethrow,
                 .log = [this](Severity, std::string_view line) { log.emplace_back(line); }}};
};

}  // namespace troupe::test

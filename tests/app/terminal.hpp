#pragma once

#include "support/scratch_folder.hpp"

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace troupe::test {

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;

    [[nodiscard]] bool complains(std::string_view text) const;
    /// Standard output, as JSON.
    [[nodiscard]] nlohmann::json dump() const;
};

/// A user's shell in an empty folder, with the built `troupe` on its path and a cache of its own.
struct Terminal : ScratchFolder {
    Outcome shell(const std::string& line);
    /// The same, for a line that must succeed without a word on standard error.
    Outcome quietly(const std::string& line);
};

}  // namespace troupe::test

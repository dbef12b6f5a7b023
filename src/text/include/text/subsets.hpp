#pragma once

#include <troupe/text/font.hpp>

namespace troupe::text {

struct Subsets {
    struct Subset {
        /// The file of the machine's font that it was cut from, or empty if it was a spare font.
        std::string source;
        std::string bytes;
    };
    std::vector<Subset> subsets{};
    /// The characters that no font has, in UTF-8.
    std::string missing{};
};

/// Small fonts that show the characters of `text` which the standard font lacks. They are cut from
/// the fonts in `spare` where possible, and otherwise from the machine's.
[[nodiscard]] TROUPE_API Subsets subsets_for(std::string_view text,
                                             std::vector<std::shared_ptr<const Font>> spare);

}  // namespace troupe::text

#pragma once

#include "temporary_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <ostream>

namespace troupe::benchmark {

/// In the tree, each actor has four children. In the flat layout, all are roots.
enum class PropLayout : std::uint8_t { tree, flat };

/// Writes the descendants too, if there are `count` actors in the tree.
inline void write_prop(std::ostream& out, std::size_t node, std::size_t count) {
    out << fmt::format(R"({{"name": "actor{}", "position": [{}.25, 1.5, -{}.75], )"
                       R"("rotation": [0, {}, 0], "tags": ["prop"], "behaviours": [)"
                       R"({{"type": "Visual", "mesh": "sphere"}}, )"
                       R"({{"type": "Health", "max": {}}}])",
                       node, node % 316, node % 97, node % 360, 50 + node % 50);
    const std::size_t first = 4 * node + 1;
    for (std::size_t child = first; child < std::min(first + 4, count); ++child) {
        out << (child == first ? ", \"children\": [\n" : ",\n");
        write_prop(out, child, count);
    }
    out << (first < count ? "]}" : "}");
}

inline TemporaryFile prop_scene(std::size_t count, PropLayout layout) {
    return TemporaryFile{[=](std::ostream& out) {
        out << R"({"troupe": 1, "actors": [)";
        write_prop(out, 0, layout == PropLayout::tree ? count : 0);
        for (std::size_t node = 1; layout == PropLayout::flat && node < count; ++node) {
            write_prop(out << ",\n", node, 0);
        }
        out << "]}\n";
    }};
}

}  // namespace troupe::benchmark

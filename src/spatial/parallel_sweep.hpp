#pragma once

#include "kernel.hpp"

namespace troupe::spatial {

/// Does what `sweep_nodes` does, with the same result, on the world's threads if there are many
/// nodes.
void sweep_in_parallel(const detail::Anchor& lane, Nodes nodes, std::uint32_t first,
                       std::uint32_t end);

}  // namespace troupe::spatial

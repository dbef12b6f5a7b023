#pragma once

#include "result.hpp"

namespace troupe::benchmark {

/// A host with 32 clients on loopback, and `actors` replicated actors of which a tenth move.
std::vector<Result> sharing(std::size_t actors, unsigned rounds);

}  // namespace troupe::benchmark

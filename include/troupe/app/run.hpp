#pragma once

#include <troupe/core/registry.hpp>

namespace troupe {

/// Runs a whole application, with the verbs and options of the `troupe` command:
///
///     int main(int argc, char** argv) {
///         troupe::Registry registry = troupe::stock_registry();
///         registry.add<Overheat>();
///         return troupe::run(registry, argc, argv);
///     }
///
/// Loads the modules on the module path into a copy of the registry. Returns the exit status: 0 for
/// success, 1 for a faulty input or a run that logged an error, and 2 for wrong usage. Call it on
/// the main thread.
TROUPE_API int run(const Registry& registry, int argc, const char* const* argv);

}  // namespace troupe

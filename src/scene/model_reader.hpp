#pragma once

#include <troupe/core/subsystem.hpp>

#include <string>

namespace troupe::detail {

/// How the loader reads a prefab from a file that is not JSON. It asks the subsystem named
/// "models", which must derive from this.
class ModelReader : public Subsystem {
public:
    /// The JSON text of one actor, whose file paths are relative to the model's folder. Throws
    /// `Error` with the cause. It is called from any thread, and once per file and world.
    virtual std::string prefab_text(const std::string& file) = 0;
};

}  // namespace troupe::detail

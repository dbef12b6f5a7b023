#pragma once

#include <troupe/core/subsystem.hpp>

#include <optional>
#include <string>

namespace troupe::detail {

/// How the loader reads a prefab from a file that is not JSON. It asks the subsystem named
/// "models", which must derive from this.
class ModelReader : public Subsystem {
public:
    /// Of a file that it has read.
    virtual bool has_clips(const std::string& /*file*/) { return false; }

    /// The JSON text of one actor, whose file paths are relative to the model's folder. Throws
    /// `Error` with the cause. It is called from any thread, and once per file and world.
    virtual std::string prefab_text(const std::string& file) = 0;

    struct Baked {
        std::string bytes;
        /// It lies beside the file, with this added to the name. With none it takes its place.
        std::string ending;
    };
    /// What a baked folder needs so that a file loads with no importer; nothing for a file that is
    /// neither a model nor a picture. Throws `Error` for one that is damaged.
    virtual std::optional<Baked> bake(const std::string& /*file*/, bool /*known_as_model*/) {
        return std::nullopt;
    }
};

/// Null in a program that has none.
ModelReader* model_reader(World& world);

}  // namespace troupe::detail

#pragma once

#include <troupe/core/subsystem.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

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

    /// A model or a picture that has been read.
    struct Loaded {
        std::string file{};
        bool picture = false;
        /// Every path that its import looked at.
        std::vector<std::string> inputs{};
        std::vector<std::string> warnings{};
        /// Null once it has been freed. It is then read again when it is next needed.
        std::shared_ptr<const void> data{};
    };
    using Shelf = std::vector<std::shared_ptr<const Loaded>>;
    /// These three are called from any thread. `keep` takes what another reader has loaded, in
    /// place of its own. `load` throws `Error`.
    virtual Shelf loaded() { return {}; }
    virtual void keep(const std::shared_ptr<const Loaded>& /*other*/) {}
    virtual void load(const std::string& /*file*/, bool /*picture*/) {}
    /// Many actors have just gone, so what nothing uses now should be freed without delay.
    virtual void free_unused() {}

    struct Baked {
        std::string bytes;
        /// It lies beside the file, with this added to the name. With none it takes its place.
        std::string ending;
        /// Every path that its import looked at.
        std::vector<std::string> inputs;
    };
    /// What a baked folder needs so that a file loads with no importer; nothing for a file that is
    /// neither a model nor a picture. Throws `Error` for one that is damaged.
    virtual std::optional<Baked> bake(const std::string& /*file*/, bool /*known_as_model*/) {
        return std::nullopt;
    }
};

/// Null in a program that has none.
ModelReader* model_reader(World& world);
/// Null also if nothing has needed it yet.
ModelReader* started_model_reader(World& world);

}  // namespace troupe::detail

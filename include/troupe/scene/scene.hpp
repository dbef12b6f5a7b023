#pragma once

// Scene files and prefabs. Paths are UTF-8.

#include <troupe/core/compiler.hpp>
#include <troupe/core/error.hpp>
#include <troupe/core/prefab.hpp>
#include <troupe/core/world.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace troupe {

/// Something wrong in a file.
struct TROUPE_API Fault {
    Severity severity = Severity::error;
    std::string file{};
    /// Counted from 1, or 0 if the fault is about the whole file. Columns count characters.
    std::uint32_t line = 0;
    std::uint32_t column = 0;
    /// What is wrong, and what would be right.
    std::string message{};
    /// The source line with a caret under the place, on two lines. May be empty.
    std::string excerpt{};

    /// "file:line:column: error: message", and the excerpt below it.
    [[nodiscard]] std::string text() const;
};

/// Lists every fault of a file that could not be loaded. `what()` has the text of them all.
class TROUPE_API SceneError : public Error {
public:
    explicit SceneError(std::vector<Fault> faults);

    [[nodiscard]] const std::vector<Fault>& faults() const noexcept { return *faults_; }

private:
    std::shared_ptr<const std::vector<Fault>> faults_;
};

/// Adds a scene's actors to the world and starts them. A file that is not JSON is loaded as a
/// model, and becomes one actor. A save is passed to `load_game`. Warnings are logged. If this
/// throws, the world is unchanged.
TROUPE_API void load_scene(World& world, const std::string& file);

/// Returns every error and warning in a scene, prefab, model or save, and in the scenes that its
/// wires load. Nothing is started, but behaviours report what would fail if they started. See
/// `Findings`.
[[nodiscard]] TROUPE_API std::vector<Fault> check_scene(const Registry& registry,
                                                        const std::string& file,
                                                        const Limits& limits = {});

/// Finds a prefab by its name in a loaded scene, or loads it from a prefab or model file. Each file
/// is read once.
[[nodiscard]] TROUPE_API Prefab load_prefab(World& world, const std::string& name_or_file);

}  // namespace troupe

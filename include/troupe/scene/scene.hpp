#pragma once

// Scene files and prefabs. Paths are UTF-8.

#include <troupe/core/error.hpp>
#include <troupe/core/prefab.hpp>
#include <troupe/core/world.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace troupe {

/// Something wrong in a file.
struct Fault {
    Severity severity = Severity::error;
    std::string file{};
    /// From 1; 0 when the fault is about the file as a whole. Columns count characters.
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
class SceneError : public Error {
public:
    explicit SceneError(std::vector<Fault> faults);

    [[nodiscard]] const std::vector<Fault>& faults() const noexcept { return *faults_; }

private:
    std::shared_ptr<const std::vector<Fault>> faults_;
};

/// Adds a scene's actors to the world and starts them. A file that is not JSON is taken as a
/// model, and becomes one actor; a save goes to `load_game`. Warnings are logged. If it throws,
/// the world is as it was.
void load_scene(World& world, const std::string& file);

/// Every error and warning in a scene, prefab, model or save, and in the scenes that its wires
/// load. Nothing is started, but behaviours are asked what would fail then: see `Findings`.
[[nodiscard]] std::vector<Fault> check_scene(const Registry& registry, const std::string& file,
                                             const Limits& limits = {});

/// A prefab by its name in a loaded scene, or from a prefab or model file, which is read once.
[[nodiscard]] Prefab load_prefab(World& world, const std::string& name_or_file);

}  // namespace troupe

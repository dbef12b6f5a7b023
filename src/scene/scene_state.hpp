#pragma once

#include "scene/prefab_library.hpp"
#include "scene/recorder.hpp"
#include "scene/replay.hpp"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace troupe::detail {

/// One line of an input file.
struct Input {
    std::string to{};
    Place place{};
    const meta::MessageDescription* type = nullptr;
    std::vector<Assignment> with{};
};

/// What the scene part keeps in a world.
class SceneState : public SceneHooks {
public:
    explicit SceneState(World& world) : world_{world} {}

    Prefab prefab(const std::string& name) override;
    void deliver_inputs(std::uint64_t step) override;
    void note_input(Actor actor, const AnyMessage& message) override;
    void end_step() override;

    PrefabLibrary library;
    /// By step. Those of one step keep the order in which they were added.
    std::multimap<std::uint64_t, Input> inputs;
    /// The file that `LoadScene` has asked for in this step; empty for the same again.
    std::optional<std::string> next_scene;
    /// What subsystems had before scenes set them, oldest first.
    std::vector<Assignment> replaced_settings;
    /// Null unless it is recording.
    std::unique_ptr<Recorder> recorder;
    Replay replay;

private:
    void change_scene();
    void deliver(const Input& input);

    World& world_;
};

SceneState& scene_state(World& world);

/// By name, or else by file: from the working folder, or beside the last scene to be loaded.
Prefab find_prefab(World& world, const std::string& name_or_file, bool from_working_folder);

}  // namespace troupe::detail

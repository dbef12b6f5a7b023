#pragma once

#include "scene/source_text.hpp"

#include <troupe/scene/world_control.hpp>

#include <map>
#include <string>
#include <vector>

namespace troupe::scene {

class SceneState;

struct SceneChange {
    std::string file;
    bool save;
};

/// Carries out `LoadScene`, `SaveGame` and `LoadGame` once the step has ended.
class SceneChanger {
public:
    SceneChanger(World& world, SceneState& state) : world_{world}, state_{state} {}

    void write_saves();
    void change_scene(SceneChange change);

private:
    [[nodiscard]] bool step_was_replayed() const;
    /// Expands the message's file name to a full path, and writes the save. Throws `Error`.
    void write_save(SaveGame& wanted);
    void answer(const auto& message);
    void fail_to_load(const std::string& file, const std::vector<Fault>& faults);
    /// These two throw `SceneError`.
    void load_saved(const std::string& file);
    void load_next_scene(std::string file);

    World& world_;
    SceneState& state_;
    /// The saves made during a replay that is not compared, by full path. The replay loads these
    /// instead of the recorded saves.
    std::map<std::string, Source> replayed_saves_;
};

}  // namespace troupe::scene

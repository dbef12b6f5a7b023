#pragma once

#include "core/signal.hpp"
#include "create/scene_changer.hpp"
#include "read/declared_types.hpp"
#include "read/prefab_library.hpp"
#include "replay/recorder.hpp"
#include "replay/replay.hpp"
#include "scene/game.hpp"

#include <troupe/scene/world_control.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace troupe::scene {

struct LiveTracker;

/// One line of an input file.
struct Input {
    std::string to{};
    Place place{};
    const meta::MessageDescription* type = nullptr;
    std::vector<Assignment> with{};
    /// The fields of a recorded input that hold `exact_form`s, and have yet to be checked.
    std::vector<Assignment> unchecked{};
    /// In place of `type` and the fields, for a recorded message that a later scene declares.
    std::string later_type{};
    Value later_with{};
};

/// How a `Timeline` hears of its world.
class TimelineHooks {
public:
    virtual void end_step() = 0;
    virtual void before_reload() = 0;
    virtual void after_reload() = 0;

protected:
    ~TimelineHooks() = default;
};

/// The scene library's state for one world.
class SceneState : public core::SceneServices {
public:
    explicit SceneState(World& world) : world_{world} {}

    Prefab prefab(const std::string& name) override;
    void deliver_inputs(std::uint64_t step) override;
    void note_input(Actor actor, const AnyMessage& message) override;
    void end_step() override;
    [[nodiscard]] std::string user_file(const std::string& name) const override {
        return game.expand(name);
    }
    [[nodiscard]] std::string portable_name(const std::string& text, bool is_file) const override;

    Game game;
    PrefabLibrary library;
    DeclaredTypes declared;
    /// Keyed by step. The inputs of one step keep the order in which they were added.
    std::multimap<std::uint64_t, Input> inputs;
    /// The request from `LoadScene` or `LoadGame` in this step. For a scene, an empty file name
    /// means the current scene again.
    std::optional<SceneChange> next;
    std::vector<SaveGame> wanted_saves;
    /// The replay is not compared with the recording, so the world may differ from the recorded
    /// run.
    bool replays_loosely = false;
    /// The save from which the run has begun, until its first step has ended.
    Source first_save;
    /// By step: the saves that a recorded run loaded.
    std::map<std::uint64_t, Source> recorded_saves;
    /// Regions block until their files are read, so that a run that is not paced by real time is
    /// repeatable.
    bool waits_for_files = false;
    /// The values that subsystems had before scenes set them, oldest first.
    std::vector<Assignment> replaced_settings;
    /// How many scenes and saves have been loaded in place of the first.
    std::uint64_t loads = 0;
    /// See `ext::on_instance`.
    core::Signal<Actor, const Prefab&> on_instance;
    /// See `ext::after_load`.
    core::Signal<> after_load;
    /// Null unless the world is being recorded.
    std::unique_ptr<Recorder> recorder;
    Replay replay;
    /// Null unless the world has a `LiveScene`.
    LiveTracker* tracker = nullptr;
    /// Null unless the world has a `Timeline`.
    TimelineHooks* timeline = nullptr;
    /// See `LiveSceneOptions`.
    bool is_rehearsal = false;

private:
    void deliver(Input input);
    void resolve_later_type(Input& input) const;

    World& world_;
    SceneChanger changer_{world_, *this};
};

TROUPE_API SceneState& scene_state(World& world);

/// Finds a prefab by name, or else by file. The file is relative to the working folder, or to the
/// last scene that was loaded.
Prefab find_prefab(World& world, const std::string& name_or_file, bool from_working_folder);

}  // namespace troupe::scene

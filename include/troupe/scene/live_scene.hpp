#pragma once

// A scene that follows edits to its files. Only the changes are applied, so handles, state, spawned
// actors and values that the game has set are all kept.
//
//     troupe::LiveScene scene{world, "range.json"};
//     while (!world.quitting()) {
//         scene.poll();
//         world.step();
//     }
//
// Use a `LiveScene` between steps, on the stepping thread, and destroy it before its world.

#include <troupe/core/compiler.hpp>
#include <troupe/scene/authored.hpp>
#include <troupe/scene/scene.hpp>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace troupe {

struct LiveSceneOptions {
    /// Stands in for the file, as after `set_text`.
    std::optional<std::string> text{};
    /// Behaviours, messages and subsystems of unknown types are left out with a warning, along with
    /// the values, wires and bindings that name them.
    bool skip_unknown = false;
    /// If the file is a prefab, a path that leads out of the prefab resolves to no actor, and is
    /// not a fault.
    bool prefab_alone = false;
    /// If not empty, that entry of the scene's "prefabs" is loaded alone, in place of its actors.
    std::string prefab{};
    /// These stand in for other files, as after `set_other_texts`.
    std::map<std::string, std::string> other_texts{};
    /// The run is only a try, so `@report` logs its rows and writes no file.
    bool is_rehearsal = false;
};

class TROUPE_API LiveScene {
public:
    /// Does what `load_scene` does, and throws `SceneError` likewise. A save is refused.
    LiveScene(World& world, const std::string& file, LiveSceneOptions options = {});
    LiveScene(const LiveScene&) = delete;
    LiveScene& operator=(const LiveScene&) = delete;
    ~LiveScene();

    /// Applies the changes on disk once the files have stopped changing, and returns whether it did
    /// so. This is cheap enough to call every frame. Models are imported in the background.
    bool poll();
    /// Reads the files now, waits for any import, and returns whether the files were valid.
    bool reload();
    /// From now on this text replaces the scene's file, which need not exist. Paths stay relative
    /// to that file. Applies the text at once, and returns whether it was valid.
    bool set_text(std::string text);
    /// The same for prefab files and included files, by their paths. A file that is no longer
    /// listed is read from disk again.
    bool set_other_texts(const std::map<std::string, std::string>& texts);

    /// The errors and warnings of the last attempt, none of which has been logged. An attempt with
    /// errors leaves the world unchanged.
    [[nodiscard]] const std::vector<Fault>& faults() const;
    /// What `check_scene` finds in the present texts, apart from the scenes that they load. It
    /// takes as long as loading them.
    [[nodiscard]] std::vector<Fault> check() const;
    /// The scene file that is being followed, which `LoadScene` changes.
    [[nodiscard]] const std::string& file() const;

    /// What the files say about an actor. Empty if the scene did not make the actor.
    [[nodiscard]] std::optional<AuthoredActor> authored(Actor actor) const;
    /// What the scene and the files that it includes give a property of a subsystem such as
    /// "@input", or of "settings".
    [[nodiscard]] std::optional<Value> setting(std::string_view holder,
                                               std::string_view name) const;
    /// The names under the scene's "prefabs", in alphabetical order.
    [[nodiscard]] std::vector<std::string> prefab_names() const;
    /// The prefab files that the scene refers to, directly or indirectly.
    [[nodiscard]] std::vector<std::string> prefab_files() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace troupe

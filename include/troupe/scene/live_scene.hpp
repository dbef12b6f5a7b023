#pragma once

// A scene that follows its files. Only what has changed in them is applied, so handles, state,
// spawned actors and values that the game has set all stay.
//
//     troupe::LiveScene scene{world, "range.json"};
//     while (!world.quitting()) {
//         scene.poll();
//         world.step();
//     }
//
// Use it between steps, on the stepping thread. It must end before its world does.

#include <troupe/scene/authored.hpp>
#include <troupe/scene/scene.hpp>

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
    /// If the file is a prefab, a path that leads out of it leads to no actor, and is no fault.
    bool prefab_alone = false;
};

class LiveScene {
public:
    /// Does what `load_scene` does, and throws `SceneError` likewise. A save is refused.
    LiveScene(World& world, const std::string& file, LiveSceneOptions options = {});
    LiveScene(const LiveScene&) = delete;
    LiveScene& operator=(const LiveScene&) = delete;
    ~LiveScene();

    /// Applies what has changed on disk, once the files have stopped changing, and says whether it
    /// did. It is cheap enough for every frame. Models are imported in the background.
    bool poll();
    /// Reads the files now, waits for any import, and says whether they were sound.
    bool reload();
    /// From now on this text stands in for the scene's file, which need not exist. Paths stay
    /// relative to that file. It is applied at once, and the result says whether it was sound.
    bool set_text(std::string text);

    /// The errors and warnings of the last attempt. One with errors left the world as it was.
    /// None of them has been logged.
    [[nodiscard]] const std::vector<Fault>& faults() const;
    /// The scene that it follows, which `LoadScene` changes.
    [[nodiscard]] const std::string& file() const;

    /// What the files say of an actor. Empty for one that the scene did not make.
    [[nodiscard]] std::optional<AuthoredActor> authored(Actor actor) const;
    /// The names under the scene's "prefabs", in alphabetical order.
    [[nodiscard]] std::vector<std::string> prefab_names() const;
    /// The prefab files that the scene leads to.
    [[nodiscard]] std::vector<std::string> prefab_files() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace troupe

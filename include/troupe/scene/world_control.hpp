#pragma once

// The subsystem `@world`, through which a scene steers the world that it runs in:
//
//     "wires": [
//         { "on": "Died", "to": "@world", "send": "LoadScene", "with": { "file": "end.json" } }]

#include <troupe/core/describe.hpp>

#include <optional>

namespace troupe {

/// When the step ends, replaces every actor with a scene's, and ends a pause. Subsystems keep their
/// state, and lose the settings that earlier scenes gave. A faulty file is logged and changes
/// nothing.
struct LoadScene {
    /// With none, the last scene to be loaded starts again.
    AssetPath file{};

    static void describe(MessageType<LoadScene>& type);
};

/// When the step ends, does what `save_game` does. It overwrites no file but a save, and a replay
/// writes nothing.
struct SaveGame {
    AssetPath file{};

    static void describe(MessageType<SaveGame>& type);
};

/// When the step ends, does what `load_game` does, but the steps go on counting. A faulty save is
/// logged and changes nothing, and one that does not exist is only a warning.
struct LoadGame {
    AssetPath file{};

    static void describe(MessageType<LoadGame>& type);
};

/// Broadcast after `LoadGame` has worked.
struct GameLoaded {
    static void describe(MessageType<GameLoaded>& type);
};

/// Does what `World::pause` does.
struct Pause {
    /// With none, it switches between paused and running.
    std::optional<bool> paused{};

    static void describe(MessageType<Pause>& type);
};

/// Does what `World::quit` does.
struct Quit {
    static void describe(MessageType<Quit>& type);
};

}  // namespace troupe

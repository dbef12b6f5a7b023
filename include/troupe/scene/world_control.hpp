#pragma once

// The subsystem `@world`, through which a scene steers the world that it runs in:
//
//     "wires": [
//         { "on": "Died", "to": "@world", "send": "LoadScene", "with": { "file": "end.json" } }]

#include <troupe/core/describe.hpp>

#include <optional>
#include <string>

namespace troupe {

/// When the step ends, replaces every actor with a scene's, and ends a pause. Subsystems keep their
/// state, and lose the settings that earlier scenes gave. A faulty file is logged, changes
/// nothing, and is answered by `LoadFailed`.
struct LoadScene {
    /// With none, the last scene to be loaded starts again.
    AssetPath file{};

    static void describe(MessageType<LoadScene>& type);
};

/// When the step ends, does what `save_game` does, and is answered by `GameSaved` or `SaveFailed`.
/// It overwrites no file but a save, and a replay writes nothing.
struct SaveGame {
    AssetPath file{};
    /// A file made it, and not C++, so it may write only in the game's own folders.
    bool authored = false;

    static void describe(MessageType<SaveGame>& type);
};

/// When the step ends, does what `load_game` does, but the steps go on counting and the player's
/// devices stay as they are. It is answered by `GameLoaded` or `LoadFailed`. A faulty save is
/// logged and changes nothing, and one that does not exist is only a warning.
struct LoadGame {
    AssetPath file{};

    static void describe(MessageType<LoadGame>& type);
};

/// Broadcast after `LoadGame` has worked.
struct GameLoaded {
    static void describe(MessageType<GameLoaded>& type);
};

/// These three are broadcast in the step after the one that asked. They are inputs, so a replay has
/// the answers that the run had.
struct GameSaved {
    AssetPath file{};

    static void describe(MessageType<GameSaved>& type);
};

struct SaveFailed {
    AssetPath file{};
    std::string reason{};

    static void describe(MessageType<SaveFailed>& type);
};

struct LoadFailed {
    AssetPath file{};
    std::string reason{};

    static void describe(MessageType<LoadFailed>& type);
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

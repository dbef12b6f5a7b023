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
struct TROUPE_API LoadScene {
    /// If empty, the last scene to be loaded starts again.
    AssetPath file{};

    static void describe(MessageType<LoadScene>& type);
};

/// When the step ends, does what `save_game` does, and is answered by `GameSaved` or `SaveFailed`.
/// An existing file is overwritten only if it is a save. A replay writes nothing.
struct TROUPE_API SaveGame {
    AssetPath file{};
    /// A file made this message, rather than C++, so it may write only in the game's own folders.
    bool authored = false;

    static void describe(MessageType<SaveGame>& type);
};

/// When the step ends, does what `load_game` does, except that the step count continues and the
/// state of the player's devices is kept. The answer is `GameLoaded` or `LoadFailed`. A faulty save
/// is logged and changes nothing. A missing save is only a warning.
struct TROUPE_API LoadGame {
    AssetPath file{};

    static void describe(MessageType<LoadGame>& type);
};

/// Broadcast after `LoadGame` has worked.
struct TROUPE_API GameLoaded {
    static void describe(MessageType<GameLoaded>& type);
};

/// The next three messages are broadcast in the step after the request. They are inputs, so a
/// replay gets the same answers as the recorded run.
struct TROUPE_API GameSaved {
    AssetPath file{};

    static void describe(MessageType<GameSaved>& type);
};

struct TROUPE_API SaveFailed {
    AssetPath file{};
    std::string reason{};

    static void describe(MessageType<SaveFailed>& type);
};

struct TROUPE_API LoadFailed {
    AssetPath file{};
    std::string reason{};

    static void describe(MessageType<LoadFailed>& type);
};

/// Does what `World::pause` does.
struct TROUPE_API Pause {
    /// If empty, toggles between paused and running.
    std::optional<bool> paused{};

    static void describe(MessageType<Pause>& type);
};

/// Does what `World::quit` does.
struct TROUPE_API Quit {
    static void describe(MessageType<Quit>& type);
};

}  // namespace troupe

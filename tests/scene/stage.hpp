#pragma once

// A world with a small cast of behaviours, and a folder to write its files in.

#include <troupe/core.hpp>
#include <troupe/scene/scene.hpp>

#include "scene/asset_store.hpp"
#include "support/scratch_folder.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace troupe::test {

using Strings = std::vector<std::string>;

struct Hit {
    float amount = 1;
    std::string kind{};
    Actor by{};

    static void describe(MessageType<Hit>& type);
};

struct Note {
    std::string text{};
    float size = 0;

    static void describe(MessageType<Note>& type);
};

struct Pose : Behaviour {
    glm::vec3 position{};

    static void describe(BehaviourType<Pose>& type);
};

struct Paint : Behaviour {
    Color color{};

    static void describe(BehaviourType<Paint>& type);
};

struct Gun : Behaviour {
    float damage = 10;
    unsigned rounds = 6;
    int shots = 0;
    Actor target;

    static void describe(BehaviourType<Gun>& type);
};

struct Cannon : Gun {
    float bore = 1;

    static void describe(BehaviourType<Cannon>& type);
};

struct Scope : Behaviour {
    static void describe(BehaviourType<Scope>& type);
};

/// Its setter refuses a level above its `max`.
struct Tank : Behaviour {
    float max = 10;
    float stored = 0;

    [[nodiscard]] float level() const { return stored; }
    void set_level(float level);
    static void describe(BehaviourType<Tank>& type);
};

struct Bag : Behaviour {
    std::string text;
    std::int64_t big = 0;
    std::vector<float> numbers;
    AssetPath file;
    Prefab spawns;

    static void describe(BehaviourType<Bag>& type);
};

/// Writes its start and its messages in the diary.
struct Ear : Behaviour {
    void start() override;
    void hit(const Hit& hit);
    void note(const Note& note);
    static void describe(BehaviourType<Ear>& type);
};

struct Statue : Behaviour {
    AssetPath file;
    AssetPath unfolded;

    static void describe(BehaviourType<Statue>& type);
};

struct Diary : Subsystem {
    Strings lines;
    float wind = 0;
    float wind_at_start = 0;
    Actor owner;

    void start() override { wind_at_start = wind; }
    void dump(Actor of, Value::Map& entries) override;
    static void describe(BehaviourType<Diary>& type);
};

/// Its models are a word and then an actor's JSON.
struct Models : Subsystem, scene::AssetStore {
    int reads = 0;

    std::string prefab_text(const std::string& file) override;
    static void describe(BehaviourType<Models>& type);
};

Registry cast();

struct Stage {
    explicit Stage(Limits limits = {});

    std::string write(const std::string& name, std::string_view text);
    void load(std::string_view scene);
    /// The faults for which loading the scene is refused.
    std::vector<Fault> faults(std::string_view scene);
    /// The same as "line:column message", a line each.
    std::string refusal(std::string_view scene);
    std::string dump();
    Strings paths();
    Strings types(std::string_view path);
    Strings& diary() { return world.subsystem<Diary>().lines; }

    template <class T>
    T& at(std::string_view path) {
        T* behaviour = world.find(path).get<T>();
        if (behaviour == nullptr) {
            throw Error{"no such behaviour on " + std::string{path}};
        }
        return *behaviour;
    }

    ScratchFolder folder;
    Strings log;
    World world;
};

/// A scene with these actors, on one line, with 12 characters before them.
std::string actors(std::string_view list);
std::string repeat(std::string_view text, std::size_t times);

}  // namespace troupe::test

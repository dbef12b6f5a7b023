#pragma once

#include "support/play.hpp"

#include <troupe/ext/files.hpp>
#include <troupe/scene/save.hpp>
#include <troupe/scene/scene.hpp>
#include <troupe/script/script.hpp>

namespace troupe::test {

inline Registry with_scripts() {
    Registry registry = stock_registry();
    add_scripts(registry);
    return registry;
}

/// A file of tests/script.
inline std::string text_of_file(const std::string& name) {
    return ext::read_file(std::filesystem::path{ROOT} / "tests/script" / name);
}

/// A scene with these actors and, unless it is empty, the script "game.lua".
inline std::string scene_with(const std::string& actors, const std::string& script) {
    return std::string{script.empty() ? "{" : R"({"scripts": ["game.lua"], )"} + R"("actors": [)" +
           actors + "]}";
}

struct Game : Play {
    explicit Game(const std::string& actors, const std::string& script = {},
                  const Registry& registry = with_scripts())
        : Play{scene_with(actors, script), registry, {{"game.lua", script}}} {}

    template <class T = double>
    [[nodiscard]] T get(std::string_view path, std::string_view property) const {
        return at(path).value(property).as<T>();
    }

    void send(std::string_view path, std::string_view message, const Value& with = {}) {
        at(path).send(world.message(message, with));
        world.step();
    }
};

inline std::string faults_of(const std::string& actors, const std::string& script = {}) {
    return faults_in(scene_with(actors, script), with_scripts(), {{"game.lua", script}});
}

/// The log after `body` has run as one update, on line 2 of its script.
inline std::string log_of_update(const std::string& body, const std::string& before = {}) {
    Game game{
        R"({"name": "it", "position": [1, 2, 3], "behaviours": ["Health", "Trial"]})",
        before +
            R"( local Trial = troupe.behaviour("Trial", { state = { n = 0, list = {} } }) function Trial:update())" +
            '\n' + body + "\nend"};
    game.steps(1);
    return game.log;
}

/// A second world, which knows no types of the game until it loads the save of the first.
struct Resumed {
    explicit Resumed(Play& from) {
        save_game(from.world, (from.path() / "slot").string());
        load_game(world, (from.path() / "slot").string());
    }

    World world{with_scripts(), {.threads = 1, .on_error = OnError::rethrow}};
};

}  // namespace troupe::test

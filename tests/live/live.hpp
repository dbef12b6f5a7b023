#pragma once

#include "support/play.hpp"

#include <troupe/scene/live_scene.hpp>

#include <doctest/doctest.h>

#include <optional>

namespace troupe::test {

/// A world that follows "scene.json", once `open` has written that.
struct Live : ScratchFolder {
    explicit Live(const Registry& registry = stock_registry())
        : world{registry, {.threads = 1, .log = [this](Severity, std::string_view text) {
                               log += std::string{text} + '\n';
                           }}} {}
    explicit Live(std::string_view text) : Live{} { open(text); }

    void open(std::string_view text, LiveSceneOptions options = {}) {
        scene.emplace(world, write("scene.json", text).string(), std::move(options));
    }
    [[nodiscard]] std::string faults() const {
        std::string all;
        for (const Fault& fault : scene->faults()) {
            all += fault.text() + '\n';
        }
        return all;
    }
    /// Writes a file, which must reload without a word.
    void save(const std::string& name, std::string_view text) {
        write(name, text);
        const bool sound = scene->reload();
        REQUIRE(faults() + log == "");
        REQUIRE(sound);
    }
    /// Replaces the first `from` in a file.
    void edit(std::string_view from, std::string_view to, const std::string& name = "scene.json") {
        std::string text = read(name);
        REQUIRE(text.find(from) != std::string::npos);
        save(name, text.replace(text.find(from), from.size(), to));
    }
    [[nodiscard]] Actor at(const std::string& path) const {
        INFO(path);
        REQUIRE(world.find(path));
        return world.find(path);
    }
    [[nodiscard]] std::string value(const std::string& path, std::string_view property) const {
        return at(path).value(property).text();
    }
    void steps(int count) {
        for (; count > 0; --count) {
            world.step();
        }
    }

    std::string log;
    World world;
    std::optional<LiveScene> scene;
};

}  // namespace troupe::test

#pragma once

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/style.hpp>
#include <troupe/behaviours/visibility.hpp>
#include <troupe/core.hpp>
#include <troupe/spatial/spatial.hpp>
#include <troupe/stock.hpp>

#include <doctest/doctest.h>
#include <glm/gtc/quaternion.hpp>

#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace troupe::test {

/// Runs a test's code inside a step, once.
class Cue : public Behaviour {
public:
    std::function<void()> action;

    static void describe(BehaviourType<Cue>& type) { type.name("Cue"); }

    void update(float /*dt*/) override {
        if (action) {
            std::exchange(action, {})();
        }
    }
};

struct Stage {
    std::vector<std::string> log;
    World world{stock_registry().add<Cue>(),
                {.on_error = OnError::rethrow,
                 .log = [this](Severity, std::string_view text) { log.emplace_back(text); }}};
    Cue& cue = *world.spawn<Cue>().get<Cue>();

    Actor at(glm::vec3 position, Actor parent = {}) {
        return world.spawn({.parent = parent, .position = position});
    }
    Actor bare(Actor parent = {}) { return world.spawn({.parent = parent}); }

    void step_with(std::function<void()> action) {
        cue.action = std::move(action);
        world.step();
    }

    Spatial& spatial() { return world.subsystem<Spatial>(); }
    glm::mat4 matrix(Actor actor) { return spatial().world_matrix(actor); }
    glm::vec3 place(Actor actor) { return matrix(actor)[3]; }
    bool visible(Actor actor) { return spatial().appearance(actor).visible; }
};

inline glm::quat turn(float degrees, glm::vec3 axis = {0, 1, 0}) {
    return glm::angleAxis(glm::radians(degrees), glm::normalize(axis));
}

/// Within rounding, for the size of the largest element.
inline bool close(const glm::mat4& a, const glm::mat4& b) {
    float size = 1;
    for (int column = 0; column < 4; ++column) {
        size = std::max(size, glm::length(b[column]));
    }
    bool all = true;
    for (int column = 0; column < 4; ++column) {
        all = all && glm::distance(a[column], b[column]) <= size * 2e-5F;
    }
    return all;
}

inline bool close(glm::vec3 a, glm::vec3 b) {
    return glm::distance(a, b) <= 1e-4F;
}

}  // namespace troupe::test

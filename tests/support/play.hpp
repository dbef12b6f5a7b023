#pragma once

#include "support/scratch_folder.hpp"

#include <troupe/core/messages.hpp>
#include <troupe/core/probe.hpp>
#include <troupe/core/world.hpp>
#include <troupe/stock.hpp>

#include <doctest/doctest.h>

#include <map>
#include <string>
#include <string_view>

namespace troupe::test {

/// The texts of a game's other files, by name.
using Files = std::map<std::string, std::string>;

/// With these, a result does not depend on the speed of the machine.
inline constexpr Limits untimed{.script_seconds = 3600};

/// A world loaded from the text of "scene.json", which keeps its log.
struct Play : ScratchFolder {
    explicit Play(std::string_view scene, const Registry& registry = stock_registry(),
                  const Files& files = {}, const Limits& limits = untimed);

    /// The actor must exist.
    [[nodiscard]] Actor at(std::string_view path) const;
    [[nodiscard]] glm::vec3 position(std::string_view path);
    void steps(int count);
    /// Steps until a region has made the actor.
    Actor wait_for(std::string_view path);

    std::string log;
    World world;
};

/// What `troupe check` says of a scene, one fault to a line: "3:14: error: …".
std::string faults_in(std::string_view scene, const Registry& registry = stock_registry(),
                      const Files& files = {});

bool near(glm::vec3 a, glm::vec3 b);

}  // namespace troupe::test

#define CHECK_SAYS(text, part)                       \
    do {                                             \
        const std::string& said = text;              \
        INFO(said);                                  \
        CHECK(said.find(part) != std::string::npos); \
    } while (false)

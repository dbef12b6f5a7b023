#include "support/play.hpp"

#include <troupe/scene/scene.hpp>
#include <troupe/spatial/spatial.hpp>

#include <glm/geometric.hpp>

#include <chrono>
#include <thread>

namespace troupe::test {

Play::Play(std::string_view scene, const Registry& registry, const Files& files,
           const Limits& limits)
    : world{registry,
            {.threads = 1, .limits = limits, .log = [this](Severity, std::string_view text) {
                 log.append(text).append("\n");
             }}} {
    for (const auto& [name, text] : files) {
        write(name, text);
    }
    load_scene(world, write("scene.json", scene).string());
}

Actor Play::at(std::string_view path) const {
    const Actor actor = world.find(path);
    INFO(std::string{path});
    REQUIRE(actor.alive());
    return actor;
}

glm::vec3 Play::position(std::string_view path) {
    return world.subsystem<Spatial>().world_matrix(at(path))[3];
}

Actor Play::wait_for(std::string_view path) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{30};
    while (!world.find(path) && std::chrono::steady_clock::now() < deadline) {
        world.step();
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
    }
    return at(path);
}

void Play::steps(int count) {
    for (int step = 0; step < count; ++step) {
        world.step();
    }
}

std::string faults_in(std::string_view scene, const Registry& registry, const Files& files) {
    ScratchFolder folder;
    for (const auto& [name, text] : files) {
        folder.write(name, text);
    }

    std::string text;
    for (const Fault& fault : check_scene(registry, folder.write("scene.json", scene).string())) {
        text += std::to_string(fault.line) + ":" + std::to_string(fault.column) +
                (fault.severity == Severity::error ? ": error: " : ": warning: ") + fault.message +
                "\n";
    }
    return text;
}

bool near(glm::vec3 a, glm::vec3 b) {
    return glm::distance(a, b) < 1e-3F;
}

}  // namespace troupe::test

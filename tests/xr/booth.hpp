#pragma once

#include "support/play.hpp"
#include "xr/sample.hpp"

#include <troupe/ext/xr_tracking.hpp>

#include <glm/gtc/quaternion.hpp>

namespace troupe::test {

/// A rig with a head and two hands. The right one holds a box 0.5 m above it.
struct Booth : Play {
    explicit Booth(const std::string& settings = "", const std::string& lane = "main")
        : Play{R"({"troupe": 1, "subsystems": {"xr": {)" + settings + R"(}}, "actors": [
            {"name": "rig", "lane": ")" +
               lane + R"(", "behaviours": ["XrRig"], "children": [
              {"name": "head", "behaviours": ["XrHead"]},
              {"name": "left", "behaviours": [{"type": "XrController", "hand": "left"}]},
              {"name": "right", "behaviours": ["XrController"], "children": [
                {"name": "box", "position": [0, 0.5, 0], "behaviours": ["Visual"]}]}]}]})"} {}

    /// Sends a message to `@xr`, and runs a step.
    template <class M>
    void step(const M& message) {
        world.post(xr.actor(), message);
        world.step();
    }

    Xr& xr = world.subsystem<Xr>();
};

/// What a focused runtime reports while the right hand holds a controller.
inline xr::Sample runtime_sample() {
    return {.backend = XrBackend::openxr,
            .status = XrStatus::focused,
            .references = {TrackingReference::local},
            .right = {.grip = {glm::vec3{0}, glm::quat{1, 0, 0, 0}}, .profile = "/a/b"}};
}

}  // namespace troupe::test

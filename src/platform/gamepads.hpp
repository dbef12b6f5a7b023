#pragma once

#include <troupe/core/compiler.hpp>

#include "input_queue.hpp"

#include <map>

#include <GLFW/glfw3.h>

namespace troupe::platform {

/// Turns GLFW's gamepad snapshots into change events. All gamepads are merged into one, and each
/// control takes the largest value among them.
class TROUPE_API Gamepads {
public:
    /// The connected gamepads, by GLFW's joystick number.
    using States = std::map<int, GLFWgamepadstate>;

    /// A joystick for which GLFW has no mapping is left out.
    [[nodiscard]] static States read();

    void report(const States& states, InputQueue& queue);

private:
    States before_;
};

}  // namespace troupe::platform

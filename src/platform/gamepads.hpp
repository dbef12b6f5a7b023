#pragma once

#include <troupe/core/compiler.hpp>

#include "input_queue.hpp"

#include <map>

#include <GLFW/glfw3.h>

namespace troupe::platform {

/// Turns GLFW's snapshots of the gamepads into changes. They act as one, and the strongest wins.
class TROUPE_API Gamepads {
public:
    /// Those that are plugged in, by GLFW's joystick number.
    using States = std::map<int, GLFWgamepadstate>;

    /// A joystick for which GLFW has no mapping is left out.
    [[nodiscard]] static States read();

    void report(const States& states, InputQueue& queue);

private:
    States before_;
};

}  // namespace troupe::platform

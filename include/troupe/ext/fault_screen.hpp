#pragma once

#include <string>
#include <vector>

namespace troupe::ext {

/// A renderer's subsystem `provides` this, so that `troupe run --watch` can show errors on screen.
struct FaultScreen {
    /// It is shown over every frame.
    std::string caption;
    /// While this is true, a shader's error is not logged. It is in `shader_faults` for as long as
    /// the shader is in use.
    bool holds_faults = false;
    std::vector<std::string> shader_faults;
};

}  // namespace troupe::ext

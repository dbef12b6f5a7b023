#pragma once

#include <string>
#include <vector>

namespace troupe::ext {

/// A renderer's subsystem `provides` this, so that `troupe run --watch` can show errors on screen.
struct FaultScreen {
    /// Text that is shown over every frame.
    std::string caption;
    /// While this is true, shader errors are not logged. Each error is listed in `shader_faults`
    /// instead, for as long as its shader is in use.
    bool holds_faults = false;
    std::vector<std::string> shader_faults;
};

}  // namespace troupe::ext

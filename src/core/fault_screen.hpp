#pragma once

#include <troupe/core/subsystem.hpp>

#include <string>
#include <vector>

namespace troupe::detail {

/// What a run that watches its files needs of the subsystem named "renderer".
class FaultScreen : public Subsystem {
public:
    /// Is shown over every frame.
    std::string caption;
    /// The faults of shaders are not logged. Each is in `shader_faults` while its shader is in use.
    bool holds_faults = false;
    std::vector<std::string> shader_faults;
};

}  // namespace troupe::detail

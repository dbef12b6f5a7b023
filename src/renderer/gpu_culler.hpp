#pragma once

#include "selection.hpp"

namespace troupe::renderer {

/// Makes selections with a compute shader. The CPU never learns the result, which is drawn
/// indirectly.
class GpuCuller {
public:
    struct Job {
        const GpuBatch* batch;
        Selection* selection;
    };

    /// Whether the current context has OpenGL 4.3.
    [[nodiscard]] static bool is_available();

    GpuCuller();

    void cull(std::span<const Job> jobs, const Sight& sight);

private:
    gl::Program program_;
    GLint places_;
    gl::Buffer blocks_;
};

}  // namespace troupe::renderer

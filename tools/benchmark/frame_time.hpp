#pragma once

#include <troupe/platform/gl.hpp>

#include "os/this_process.hpp"

namespace troupe::benchmark {

/// Returns this thread's CPU time until the driver has submitted the frame. It then waits, untimed,
/// for the frame to finish.
template <class Draw>
double cpu_time_of(Draw draw) {
    const double start = os::thread_nanoseconds();
    draw();
    glFlush();
    const double time = os::thread_nanoseconds() - start;
    glFinish();
    return time;
}

}  // namespace troupe::benchmark

#pragma once

#include <troupe/platform/gl.hpp>

#include <ctime>

namespace troupe::benchmark {

inline double thread_nanoseconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) * 1e9 + static_cast<double>(time.tv_nsec);
}

/// Returns this thread's CPU time until the driver has submitted the frame. It then waits, untimed,
/// for the frame to finish.
template <class Draw>
double cpu_time_of(Draw draw) {
    const double start = thread_nanoseconds();
    draw();
    glFlush();
    const double time = thread_nanoseconds() - start;
    glFinish();
    return time;
}

}  // namespace troupe::benchmark

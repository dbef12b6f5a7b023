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

class GpuTimer {
public:
    GpuTimer() { glGenQueries(1, &query_); }
    GpuTimer(const GpuTimer&) = delete;
    GpuTimer& operator=(const GpuTimer&) = delete;
    ~GpuTimer() { glDeleteQueries(1, &query_); }

    template <class Draw>
    void time(Draw draw) {
        glBeginQuery(GL_TIME_ELAPSED, query_);
        draw();
        glEndQuery(GL_TIME_ELAPSED);
    }

    [[nodiscard]] double nanoseconds() const {
        GLuint64 time = 0;
        glGetQueryObjectui64v(query_, GL_QUERY_RESULT, &time);
        return static_cast<double>(time);
    }

private:
    GLuint query_ = 0;
};

}  // namespace troupe::benchmark

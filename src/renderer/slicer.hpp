#pragma once

#include "base/slices.hpp"
#include "core/worker_pool.hpp"

#include <algorithm>
#include <cstddef>

namespace troupe::renderer {

/// Runs a loop over a batch's instances in slices, on several threads. A renderer has threads of
/// its own, since it may draw one list while the world steps.
class Slicer {
public:
    /// Some tens of microseconds of work.
    static constexpr std::size_t slice_size = 2048;

    static std::size_t slices_in(std::size_t count) {
        return base::Slices{count, slice_size}.count();
    }

    /// Calls `work(slice, first, end)`, which must not throw.
    void run(std::size_t count, const auto& work) {
        const base::Slices cut{count, slice_size};
        const auto job = [&](std::uint32_t slice) {
            work(slice, cut.first(slice), cut.end(slice));
        };
        if (count > 0) {
            workers_.run(cut.count(), std::max(threads, 1U), std::cref(job));
        }
    }

    unsigned threads = 1;

private:
    core::WorkerPool workers_;
};

}  // namespace troupe::renderer

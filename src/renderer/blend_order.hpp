#pragma once

#include <functional>
#include <span>
#include <vector>

namespace troupe::renderer {

/// Consecutive visible instances of one batch, which make one draw call.
struct Run {
    std::size_t batch = 0;
    std::size_t first = 0;
    std::size_t count = 0;
};

/// Interleaves blended batches, so that instances are drawn from back to front.
class BlendOrder {
public:
    /// The most draw calls that exact order may cost, beyond one for each batch. Past this limit
    /// each batch is drawn whole, so that the number of calls never grows with the number of
    /// actors.
    static constexpr std::size_t most_extra_runs = 256;

    /// `whole` has a run for each blended batch, whose instances are already sorted.
    /// `distance_to` ranks a run by its first instance.
    [[nodiscard]] std::span<const Run> arrange(std::span<const Run> whole,
                                               const std::function<float(const Run&)>& distance_to);

private:
    std::vector<Run> waiting_;
    std::vector<Run> runs_;
};

}  // namespace troupe::renderer

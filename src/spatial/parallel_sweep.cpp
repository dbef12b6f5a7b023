// Sweeps slices of the nodes on several threads, none of which waits for another. A slice that
// needs a parent from an unfinished slice works out that matrix for itself, from the local poses.

#include "parallel_sweep.hpp"

#include "core/tree_hooks.hpp"

#include <algorithm>
#include <atomic>
#include <ranges>
#include <vector>

namespace troupe::spatial {

namespace {

constexpr std::uint32_t block_size = LocalPoses::block_size;
/// About ten microseconds of work.
constexpr std::uint32_t slice_size = 32 * block_size;
constexpr std::uint32_t least_slices = 4;

class SliceSweep {
public:
    /// The slices begin at the node `origin`, and `done` has a flag for each.
    SliceSweep(const Nodes& nodes, std::uint32_t origin, std::span<std::atomic<bool>> done)
        : nodes_{nodes}, origin_{origin}, done_{done}, ready_end_{origin} {}

    void run(std::uint32_t first, std::uint32_t end) {
        first_ = first;
        for (std::uint32_t start = first; start < end; start += block_size) {
            if (has_ready_parents(start) ||
                (look_for_finished_slices() && has_ready_parents(start))) {
                sweep_nodes(nodes_, start, start + block_size);
            } else {
                sweep_one_by_one(start);
            }
        }
        done_[(first - origin_) / slice_size].store(true, std::memory_order_release);
    }

private:
    [[nodiscard]] std::uint32_t parent_of(std::uint32_t node) const {
        return nodes_.parents[node] & ~has_children;
    }
    /// Whether the node's matrix may be read, by the time that a child in this slice needs it.
    [[nodiscard]] bool is_ready(std::uint32_t node) const {
        return node - ready_end_ >= first_ - ready_end_;
    }
    [[nodiscard]] Affine local(std::uint32_t node) const {
        return to_affine(nodes_.positions[node], nodes_.rotations[node],
                         nodes_.scales[node / block_size][node % block_size]);
    }

    [[nodiscard]] bool has_ready_parents(std::uint32_t start) const {
        std::uint32_t waiting = 0;
        for (std::size_t index = 0; index < block_size; ++index) {
            waiting += is_ready((nodes_.parents + start)[index] & ~has_children) ? 0 : 1;
        }
        return waiting == 0;
    }

    bool look_for_finished_slices() {
        const std::uint32_t before = ready_end_;
        while (ready_end_ < first_ &&
               done_[(ready_end_ - origin_) / slice_size].load(std::memory_order_acquire)) {
            ready_end_ += slice_size;
        }
        return ready_end_ != before;
    }

    void sweep_one_by_one(std::uint32_t start) {
        for (std::uint32_t node = start; node < start + block_size; ++node) {
            if (nodes_.marks[node] == Mark::dirty) {
                nodes_.worlds[node] = world_of(parent_of(node)) * local(node);
            }
        }
    }

    const Affine& world_of(std::uint32_t node) {
        const auto is_known = [this](std::uint32_t other) {
            return is_ready(other) || nodes_.marks[other] == Mark::clean;
        };
        if (is_known(node)) {
            return nodes_.worlds[node];
        }
        if (std::exchange(borrowed_node_, node) != node) {
            for (chain_.clear(); !is_known(node); node = parent_of(node)) {
                chain_.push_back(node);
            }
            borrowed_ = nodes_.worlds[node];
            for (const std::uint32_t link : std::views::reverse(chain_)) {
                borrowed_ = borrowed_ * local(link);
            }
        }
        return borrowed_;
    }

    const Nodes& nodes_;
    std::uint32_t origin_;
    std::span<std::atomic<bool>> done_;
    /// Other threads may be writing the nodes from `ready_end_` up to `first_`.
    std::uint32_t ready_end_;
    std::uint32_t first_ = 0;
    /// The last of those nodes whose matrix this slice has worked out for itself.
    std::uint32_t borrowed_node_ = 0;
    Affine borrowed_;
    std::vector<std::uint32_t> chain_;
};

}  // namespace

void sweep_in_parallel(const detail::Anchor& lane, Nodes nodes, std::uint32_t first,
                       std::uint32_t end) {
    if (end - first < least_slices * slice_size || core::threads_for(lane) == 1) {
        sweep_nodes(nodes, first, end);
        return;
    }
    const std::uint32_t origin = first - (first % block_size);
    for (std::uint32_t start = origin; start < end; start += block_size) {
        spread_marks(nodes, std::max(start, first));
    }
    nodes.marks_are_spread = true;
    const std::uint32_t slices = (end - origin + slice_size - 1) / slice_size;
    std::vector<std::atomic<bool>> done(slices);
    core::run_jobs(lane, slices, [&](std::uint32_t slice) {
        const std::uint32_t start = origin + (slice * slice_size);
        SliceSweep{nodes, origin, done}.run(start, std::min(start + slice_size, end));
    });
}

}  // namespace troupe::spatial

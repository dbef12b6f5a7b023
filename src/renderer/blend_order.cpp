#include "blend_order.hpp"

#include <algorithm>

namespace troupe::renderer {

std::span<const Run> BlendOrder::arrange(std::span<const Run> whole,
                                         const std::function<float(const Run&)>& distance_to) {
    const auto turn = [&](const Run& run) { return std::pair{-distance_to(run), run.batch}; };
    runs_.clear();
    waiting_.assign(whole.begin(), whole.end());
    std::ranges::make_heap(waiting_, std::greater{}, turn);
    while (!waiting_.empty()) {
        std::ranges::pop_heap(waiting_, std::greater{}, turn);
        Run& farthest = waiting_.back();
        if (runs_.empty() || runs_.back().batch != farthest.batch) {
            runs_.push_back({.batch = farthest.batch, .first = farthest.first});
        }
        if (runs_.size() > whole.size() + most_extra_runs) {
            runs_.assign(whole.begin(), whole.end());
            std::ranges::sort(runs_, {}, turn);
            break;
        }
        ++runs_.back().count;
        ++farthest.first;
        if (--farthest.count == 0) {
            waiting_.pop_back();
        } else {
            std::ranges::push_heap(waiting_, std::greater{}, turn);
        }
    }
    return runs_;
}

}  // namespace troupe::renderer

#include "world/engine.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::core {

LaneSet::LaneSet(Engine& engine) : engine_{engine}, main_{lanes_.emplace_back(engine, 0, "main")} {}

Lane& LaneSet::named(std::string_view name) {
    if (const auto known = std::ranges::find(lanes_, name, &Lane::name); known != lanes_.end()) {
        return *known;
    }
    // An envelope has 16 bits for its sender's lane.
    if (const std::uint32_t most = std::min(engine_.options().limits.lanes, 1U << 16U);
        size() >= most) {
        throw Error{fmt::format(R"(the lane "{}" would pass the limit of {} lanes)", name, most)};
    }
    Lane& added =
        lanes_.emplace_back(engine_, static_cast<std::uint32_t>(size()), std::string{name});
    added.seed(seed_);
    added.set_profiled(engine_.profiler().track() != nullptr);
    added.snapshot().open();
    main_.snapshot().open();
    keep(size());
    return added;
}

void LaneSet::keep(std::size_t count) {
    while (size() > count) {
        lanes_.pop_back();
    }
    engine_.exchange().set_mode(count == 1 ? Mode::single : Mode::serial);
    engine_.exchange().mark_snapshots_stale();
    for (TreeListener* listener : engine_.hooks().tree) {
        listener->lanes_changed();
    }
}

Lane* LaneSet::acting() {
    if (main_.mode() == Mode::parallel) {
        return running_lane;
    }
    const Address current = main_.callbacks().current();
    return current.key == 0 || is_subsystem(current.key) ? nullptr : &at(current.lane);
}

void LaneSet::set_seed(std::uint64_t seed) {
    seed_ = seed;
    for (Lane& lane : lanes_) {
        lane.seed(seed);
    }
}

}  // namespace troupe::core

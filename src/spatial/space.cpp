#include "space.hpp"

#include "base/slices.hpp"

#include <limits>

namespace troupe::spatial {

namespace {

glm::vec3 position_in(const Affine& world) {
    return {world.rows[0][3], world.rows[1][3], world.rows[2][3]};
}

}  // namespace

void Space::relocate_all() {
    transforms.relocated.enable();
    for (std::uint32_t node = 1; node < transforms.size(); ++node) {
        if (const std::uint32_t slot = transforms.slot_at(node); slot != core::no_slot) {
            transforms.relocated.add(slot);
        }
    }
}

void Space::add_reader(ext::Feed::Of what, const ChangeLog::Token& token) {
    base::DirtySet& unread = log_of(what).add_reader(token);
    if (what == ext::Feed::Of::drawn_moves) {
        motion.enable();
    }
    for (std::uint32_t node = 1; what != ext::Feed::Of::appearance && node < transforms.size();
         ++node) {
        if (const std::uint32_t slot = transforms.slot_at(node); slot != core::no_slot) {
            unread.add(slot);
        }
    }
}

void Space::keep_matrices() {
    if (!std::exchange(keeps_matrices_, true)) {
        relocate_all();
    }
}

void Space::keep_grid(float cell_size) {
    if (grid) {
        grid = grid->resized(cell_size);
    } else {
        grid.emplace(cell_size);
        relocate_all();
    }
}

void Space::publish_in_place(std::uint32_t slot, std::vector<PointGrid::Point>& leavers) {
    const Affine* world =
        transforms.has_pose(slot) ? &transforms.world(transforms.node_of(slot)) : nullptr;
    if (keeps_matrices_) {
        matrices_[slot] = world != nullptr ? std::optional{*world} : std::nullopt;
    }
    if (!grid) {
        return;
    }
    if (world == nullptr) {
        // A point that is not finite leaves the grid.
        leavers.push_back({glm::vec3{std::numeric_limits<float>::quiet_NaN()}, slot});
        return;
    }
    in_grid[slot] = core::actor_in_slot(lane, slot);
    if (!grid->move_within_cell(slot, position_in(*world))) {
        leavers.push_back({position_in(*world), slot});
    }
}

void Space::publish(Motion::Kind kind) {
    if (!transforms.relocated.enabled()) {
        return;
    }
    motion.propagate(kind);
    const std::size_t slots = core::tree_links(lane).size();
    matrices_.resize(keeps_matrices_ ? slots : 0);
    in_grid.resize(grid ? slots : 0);
    constexpr std::size_t slice_size = 1024;
    const std::span<const std::uint32_t> moved = transforms.relocated.slots();
    const base::Slices cut{moved.size(), slice_size};
    const std::uint32_t slices = cut.count();
    leavers_.resize(std::max<std::size_t>(leavers_.size(), slices));
    // A job must not throw, so it must not allocate.
    for (auto& leavers : std::span{leavers_}.first(slices)) {
        leavers.reserve(std::min(slice_size, moved.size()));
    }
    core::run_jobs(lane, slices, [&](std::uint32_t slice) {
        // The list's own pointers would share a cache line with another thread's.
        std::vector<PointGrid::Point> leavers = std::move(leavers_[slice]);
        for (const std::uint32_t slot : moved.first(cut.end(slice)).subspan(cut.first(slice))) {
            publish_in_place(slot, leavers);
        }
        leavers_[slice] = std::move(leavers);
    });
    for (auto& leavers : std::span{leavers_}.first(slices)) {
        if (grid) {
            grid->put_all(leavers);
        }
        leavers.clear();
    }
    transforms.relocated.clear();
}

Affine Space::published_matrix(std::uint32_t slot) const {
    for (; slot != core::no_slot; slot = core::published_parent(lane, slot)) {
        if (slot < matrices_.size() && matrices_[slot].has_value()) {
            return matrices_[slot].value_or(Affine{});
        }
    }
    return {};
}

}  // namespace troupe::spatial

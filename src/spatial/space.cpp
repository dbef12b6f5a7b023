#include "space.hpp"

namespace troupe::spatial {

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

void Space::publish(Motion::Kind kind) {
    if (!transforms.relocated.enabled()) {
        return;
    }
    motion.propagate(kind);
    const std::size_t slots = core::tree_links(lane).size();
    matrices_.resize(keeps_matrices_ ? slots : 0);
    in_grid.resize(grid ? slots : 0);
    for (const std::uint32_t slot : transforms.relocated.slots()) {
        const Affine* world =
            transforms.has_pose(slot) ? &transforms.world(transforms.node_of(slot)) : nullptr;
        if (keeps_matrices_) {
            matrices_[slot] = world != nullptr ? std::optional{*world} : std::nullopt;
        }
        if (grid && world != nullptr) {
            grid->put(slot, {world->rows[0][3], world->rows[1][3], world->rows[2][3]});
            in_grid[slot] = core::actor_in_slot(lane, slot);
        } else if (grid) {
            grid->remove(slot);
        }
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

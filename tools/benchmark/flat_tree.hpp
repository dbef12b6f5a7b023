#pragma once

#include "kernels.hpp"
#include "tree.hpp"

namespace troupe::benchmark {

/// The benchmark's tree in plain arrays, with the poses of pass 0.
struct FlatTree {
    std::vector<LocalPose> locals;
    std::vector<ParentPose> parents;
    std::vector<WorldPose> worlds;

    explicit FlatTree(std::size_t count) : locals(count), parents(count), worlds(count) {
        for (std::size_t i = 1; i < count; ++i) {
            parents[i].world = &worlds[parent_of(i)];
        }
        move_all(Poses{0});
    }

    void move_all(const Poses& poses) {
        for (std::size_t i = 0; i < locals.size(); ++i) {
            locals[i].set(poses.position(i), poses.rotation(i));
        }
        compose(locals.data(), parents.data(), worlds.data(), locals.size());
    }

    void refresh(std::size_t leaf) { compose(&locals[leaf], &parents[leaf], &worlds[leaf], 1); }

    [[nodiscard]] double sum() const {
        double total = 0;
        for (std::size_t i = 0; i < worlds.size(); ++i) {
            total += sum_of(i, worlds[i].matrix());
        }
        return total;
    }
};

}  // namespace troupe::benchmark

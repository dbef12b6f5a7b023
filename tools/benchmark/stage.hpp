#pragma once

// What Troupe's subjects share.

#include "tree.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/core.hpp>

namespace troupe::benchmark {

inline WorldOptions on_threads(unsigned threads) {
    return {.threads = threads, .on_error = OnError::rethrow};
}

/// Spawns the benchmark's tree with the poses of pass 0, and takes a step.
template <class... Others>
std::vector<Hierarchy*> plant_tree(World& world, std::size_t count) {
    const Poses poses{0};
    std::vector<Hierarchy*> nodes;
    nodes.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        const Actor parent = i == 0 ? Actor{} : nodes[parent_of(i)]->actor();
        const Actor actor = world.spawn<Hierarchy, Others...>({.parent = parent});
        nodes.push_back(actor.get<Hierarchy>());
        nodes.back()->set_pose(poses.position(i), poses.rotation(i));
    }
    world.step();
    return nodes;
}

inline double sum_of(const std::vector<Hierarchy*>& nodes) {
    double sum = 0;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        sum += sum_of(i, nodes[i]->world_matrix());
    }
    return sum;
}

}  // namespace troupe::benchmark

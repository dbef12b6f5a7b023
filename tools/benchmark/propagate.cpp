// Writes the local positions and rotations of all the nodes in a tree, or of 1% of the leaves, and
// then brings every world matrix up to date.

#include "flat_tree.hpp"
#include "peers/peers.hpp"
#include "stage.hpp"

#include <cstring>

namespace troupe::benchmark {
namespace {

class InTroupe : public Subject {
public:
    InTroupe(std::size_t count, Moving moving)
        : nodes_{plant_tree(world_, count)}, moving_{moving}, leaves_{moving_leaves(count)} {}

    void run(unsigned pass) override {
        const Poses poses{pass};
        if (moving_ == Moving::all) {
            std::size_t i = 0;
            for (Hierarchy* node : nodes_) {
                node->set_pose(poses.position(i), poses.rotation(i));
                ++i;
            }
        } else {
            for (const std::uint32_t leaf : leaves_) {
                nodes_[leaf]->set_pose(poses.position(leaf), poses.rotation(leaf));
            }
        }
        world_.step();
    }

    double checksum() override { return sum_of(nodes_); }

private:
    World world_{Registry{}.add<Hierarchy>(), on_threads(1)};
    std::vector<Hierarchy*> nodes_;
    Moving moving_;
    std::vector<std::uint32_t> leaves_;
};

/// Relies on the shape of the tree, and writes and composes eight nodes at a time.
class AllInBlocks : public Subject {
public:
    explicit AllInBlocks(std::size_t count)
        : count_{count}, locals_((count + root_place + 7) / 8), worlds_(locals_.size()) {
        for (LocalBlock& block : locals_) {
            for (Float8& factor : block.scale) {
                factor += 1;
            }
        }
    }

    void run(unsigned pass) override {
        const Poses poses{pass};
        std::array<LocalBlock, Poses::count / 8> pattern{};
        for (std::size_t node = 0; node < Poses::count; ++node) {
            const std::size_t place = (node + root_place) % Poses::count;
            LocalBlock& block = pattern[place / 8];
            for (int axis = 0; axis < 3; ++axis) {
                block.position[axis][place % 8] = poses.position(node)[axis];
                block.rotation[axis][place % 8] = glm::vec3{
                    poses.rotation(node).x, poses.rotation(node).y, poses.rotation(node).z}[axis];
            }
            block.rotation[3][place % 8] = poses.rotation(node).w;
        }
        for (std::size_t i = 0; i < locals_.size(); ++i) {
            const LocalBlock& from = pattern[i % pattern.size()];
            std::memcpy(locals_[i].position, from.position, sizeof from.position);
            std::memcpy(locals_[i].rotation, from.rotation, sizeof from.rotation);
        }
        compose(locals_, worlds_);
    }

    double checksum() override {
        double sum = 0;
        for (std::size_t node = 0; node < count_; ++node) {
            const std::size_t place = node + root_place;
            WorldPose world;
            for (std::size_t cell = 0; cell < 12; ++cell) {
                world.rows[cell / 4][cell % 4] =
                    worlds_[place / 8].rows[cell / 4][cell % 4][place % 8];
            }
            sum += sum_of(node, world.matrix());
        }
        return sum;
    }

private:
    std::size_t count_;
    std::vector<LocalBlock> locals_;
    std::vector<WorldBlock> worlds_;
};

/// Relies on the fact that only leaves move.
class FewInArrays : public Subject {
public:
    explicit FewInArrays(std::size_t count) : tree_{count}, leaves_{moving_leaves(count)} {}

    void run(unsigned pass) override {
        const Poses poses{pass};
        for (const std::uint32_t leaf : leaves_) {
            tree_.locals[leaf].set(poses.position(leaf), poses.rotation(leaf));
            tree_.refresh(leaf);
        }
    }

    double checksum() override { return tree_.sum(); }

private:
    FlatTree tree_;
    std::vector<std::uint32_t> leaves_;
};

}  // namespace

Workload propagate_all() {
    return {.name = "propagate_all",
            .item = "node",
            .entrants = {{"troupe", make<InTroupe, Moving::all>},
                         {"entt", entt_peer().propagate_all, 1.1},
                         {"osg", osg_peer().propagate_all, 10},
                         {"ogre", ogre_peer().propagate_all, 10},
                         {"limit", make<AllInBlocks>}},
            .tolerance = 2e-6};
}

Workload propagate_1pct() {
    return {.name = "propagate_1pct",
            .item = "node of the tree",
            .entrants = {{"troupe", make<InTroupe, Moving::few>},
                         {"entt", entt_peer().propagate_1pct, 1},
                         {"ogre", ogre_peer().propagate_1pct, 8},
                         {"limit", make<FewInArrays>}},
            .tolerance = 2e-6,
            .passes = 50};
}

}  // namespace troupe::benchmark

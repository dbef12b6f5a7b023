// Moves 1% of the leaves to other parents, and then brings every world matrix up to date.

#include "flat_tree.hpp"
#include "stage.hpp"
#include "workload.hpp"

namespace troupe::benchmark {
namespace {

std::size_t new_parent_of(std::size_t leaf, unsigned pass, std::size_t nodes) {
    return (leaf + pass) * 7919 % first_leaf(nodes);
}

class InTroupe : public Subject {
public:
    explicit InTroupe(std::size_t count)
        : nodes_{plant_tree(world_, count)}, leaves_{moving_leaves(count)} {}

    void run(unsigned pass) override {
        for (const std::uint32_t leaf : leaves_) {
            const Actor parent = nodes_[new_parent_of(leaf, pass, nodes_.size())]->actor();
            nodes_[leaf]->actor().set_parent(parent);
        }
        world_.step();
    }

    double checksum() override { return sum_of(nodes_); }

private:
    World world_{Registry{}.add<Hierarchy>(), on_threads(1)};
    std::vector<Hierarchy*> nodes_;
    std::vector<std::uint32_t> leaves_;
};

/// This subject keeps no lists of children.
class InArrays : public Subject {
public:
    explicit InArrays(std::size_t count) : tree_{count}, leaves_{moving_leaves(count)} {}

    void run(unsigned pass) override {
        for (const std::uint32_t leaf : leaves_) {
            tree_.parents[leaf] = {&tree_.worlds[new_parent_of(leaf, pass, tree_.worlds.size())]};
            tree_.refresh(leaf);
        }
    }

    double checksum() override { return tree_.sum(); }

private:
    FlatTree tree_;
    std::vector<std::uint32_t> leaves_;
};

}  // namespace

Workload reparent() {
    return {.name = "reparent",
            .item = "moved actor",
            .entrants = {{"troupe", make<InTroupe>}, {"limit", make<InArrays>}},
            .tolerance = 2e-6,
            .items = moving_count};
}

}  // namespace troupe::benchmark

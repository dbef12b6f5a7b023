// Writes every local position and rotation in a tree where node i's parent is (i - 1) / 4, and
// then works out every world matrix.

#include "workload.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/core.hpp>

#include <glm/gtc/quaternion.hpp>

#include <bit>

namespace troupe::benchmark {
namespace {

std::size_t parent_of(std::size_t node) {
    return (node - 1) / 4;
}

/// The poses of one pass. They repeat, so that making them is a small part of the time.
class Poses {
public:
    explicit Poses(unsigned pass) {
        for (std::size_t i = 0; i < count; ++i) {
            const auto phase = static_cast<float>((i + pass) % 100) / 100;
            positions_[i] = {1 + phase, 1, phase};
            rotations_[i] = glm::quat{glm::vec3{0.1F, 0.2F, 0.05F} * phase};
        }
    }

    [[nodiscard]] glm::vec3 position(std::size_t node) const { return positions_[node % count]; }
    [[nodiscard]] glm::quat rotation(std::size_t node) const { return rotations_[node % count]; }

private:
    static constexpr std::size_t count = 16;

    std::array<glm::vec3, count> positions_{};
    std::array<glm::quat, count> rotations_{};
};

double sum_of(const glm::mat4& matrix) {
    const glm::vec4 corner = matrix * glm::vec4{1, 2, 3, 1};
    return corner.x + 2.0 * corner.y + 3.0 * corner.z;
}

class InTroupe : public Subject {
public:
    explicit InTroupe(std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            const Actor parent = i == 0 ? Actor{} : nodes_[parent_of(i)]->actor();
            nodes_.push_back(world_.spawn<Hierarchy>({.parent = parent}).get<Hierarchy>());
        }
    }

    void run(unsigned pass) override {
        const Poses poses{pass};
        std::size_t i = 0;
        for (Hierarchy* node : nodes_) {
            node->set_pose(poses.position(i), poses.rotation(i));
            ++i;
        }
        world_.step();
    }

    double checksum() override {
        double sum = 0;
        for (const Hierarchy* node : nodes_) {
            sum += sum_of(node->world_matrix());
        }
        return sum;
    }

private:
    World world_{Registry{}.add<Hierarchy>(), {.threads = 1, .on_error = OnError::rethrow}};
    std::vector<Hierarchy*> nodes_;
};

class InArrays : public Subject {
public:
    explicit InArrays(std::size_t count) : locals_(count), worlds_(count), parents_(count) {
        for (std::size_t i = 1; i < count; ++i) {
            parents_[i] = static_cast<std::uint32_t>(parent_of(i));
        }
    }

    void run(unsigned pass) override {
        const Poses poses{pass};
        for (std::size_t i = 0; i < locals_.size(); ++i) {
            locals_[i].position = poses.position(i);
            locals_[i].rotation = poses.rotation(i);
        }
        const Matrix identity{Column{1, 0, 0, 0}, Column{0, 1, 0, 0}, Column{0, 0, 1, 0},
                              Column{0, 0, 0, 1}};
        for (std::size_t i = 0; i < locals_.size(); ++i) {
            worlds_[i] = compose(i == 0 ? identity : worlds_[parents_[i]], locals_[i]);
        }
    }

    double checksum() override {
        double sum = 0;
        for (const Matrix& world : worlds_) {
            sum += sum_of(std::bit_cast<glm::mat4>(world));
        }
        return sum;
    }

private:
    using Column = float __attribute__((vector_size(16)));
    using Matrix = std::array<Column, 4>;

    struct Local {
        glm::vec3 position{0};
        glm::quat rotation{1, 0, 0, 0};
        glm::vec3 scale{1};
    };

    static Matrix compose(const Matrix& parent, const Local& local) {
        const auto apply = [&](glm::vec3 v) {
            return parent[0] * v.x + parent[1] * v.y + parent[2] * v.z;
        };
        const glm::mat3 axes = glm::mat3_cast(local.rotation);
        return {apply(axes[0]) * local.scale.x, apply(axes[1]) * local.scale.y,
                apply(axes[2]) * local.scale.z, apply(local.position) + parent[3]};
    }

    std::vector<Local> locals_;
    std::vector<Matrix> worlds_;
    std::vector<std::uint32_t> parents_;
};

}  // namespace

Workload propagate_all() {
    return {"propagate_all",
            "transform",
            {entrant<InTroupe>("troupe"), entrant<InArrays>("array")},
            1e-6};
}

}  // namespace troupe::benchmark

#include "drivers/animation/bending.hpp"

#include <troupe/core/error.hpp>

#include <fmt/core.h>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>
#include <utility>

namespace troupe::import {
namespace {

constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

constexpr std::size_t most_sets = 4;

/// The joints that move a vertex, strongest first. Beyond the first four, those that would move it
/// by under a millimetre for each metre of their own are not worth a further set.
std::vector<Weight> ranked(const std::vector<Weight>& listed, std::size_t joint_count) {
    constexpr float least_that_shows = 1e-3F;
    std::vector<Weight> weights;
    for (const Weight& each : listed) {
        if (each.joint >= joint_count || !std::isfinite(each.weight) || each.weight <= 0) {
            continue;
        }
        if (const auto same = std::ranges::find(weights, each.joint, &Weight::joint);
            same != weights.end()) {
            same->weight += each.weight;
        } else {
            weights.push_back(each);
        }
    }
    if (weights.empty()) {
        weights.push_back({static_cast<std::uint32_t>(joint_count), 1});
    }
    std::ranges::stable_sort(weights, std::greater{}, &Weight::weight);
    while (weights.size() > 4 && weights.back().weight <= least_that_shows * weights[0].weight) {
        weights.pop_back();
    }
    return weights;
}

/// Returns as many sets of four joints as any vertex needs, up to `most_sets`.
std::vector<std::vector<Influences>> sets_of(const Bending& bending, bool& has_more) {
    std::vector<std::vector<Influences>> sets;
    for (std::size_t vertex = 0; vertex < bending.weights.size(); ++vertex) {
        const std::vector<Weight> weights = ranked(bending.weights[vertex], bending.joint_count);
        has_more = has_more || weights.size() > 4 * most_sets;
        for (std::size_t i = 0; i < std::min(weights.size(), 4 * most_sets); ++i) {
            if (i / 4 == sets.size()) {
                sets.emplace_back(bending.weights.size(), Influences{.weights = glm::vec4{0}});
            }
            Influences& four = sets[i / 4][vertex];
            const auto place = static_cast<int>(i % 4);
            four.joints[place] = static_cast<std::uint16_t>(weights[i].joint);
            four.weights[place] = i == 0 ? 1 : weights[i].weight / weights[0].weight;
        }
        float total = 0;
        for (const std::vector<Influences>& set : sets) {
            total += glm::dot(set[vertex].weights, glm::vec4{1});
        }
        for (std::vector<Influences>& set : sets) {
            set[vertex].weights /= total;
        }
    }
    return sets;
}

bool is_finite(glm::vec3 vector) {
    return std::isfinite(vector.x + vector.y + vector.z);
}

/// Builds the deformable mesh from the plain mesh, a face at a time.
class Splitter {
public:
    Splitter(const MeshData& plain, const Part& part, const std::vector<MorphTarget>& targets,
             std::vector<std::vector<Influences>> sets)
        : plain_{plain},
          part_{part},
          targets_{targets},
          turn_normals_{glm::transpose(glm::inverse(part.to_metres))},
          sets_{std::move(sets)},
          first_copy_(plain.vertices.size(), none),
          moves_(targets_.size()) {
        bent_.material = plain.material;
        bent_.variant_materials = plain.variant_materials;
        bent_.morph_targets.resize(targets_.size());
    }

    void add(const aiFace& face) {
        std::vector<std::uint32_t>& indices = indices_of(bent_, part_.corners);
        const auto corners =
            std::span{indices_of(plain_, part_.corners)}.subspan(indices.size(), part_.corners);
        for (std::size_t corner = 0; corner < corners.size(); ++corner) {
            const unsigned source = face.mIndices[corner];
            for (std::size_t i = 0; i < targets_.size(); ++i) {
                moves_[i] = {part_.to_metres * targets_[i].positions[source],
                             part_.source->HasNormals() ? smooth_turn(targets_[i], source)
                                                        : flat_turn(targets_[i], face, corners)};
                if (!is_finite(moves_[i].position)) {
                    throw Error{"a morph target is not finite"};
                }
                moves_[i].normal = is_finite(moves_[i].normal) ? moves_[i].normal : glm::vec3{0};
            }
            std::uint32_t copy = first_copy_[corners[corner]];
            while (copy != none && !bends_alike(copy, source)) {
                copy = next_copy_[copy];
            }
            indices.push_back(copy != none ? copy : add_copy(corners[corner], source));
        }
    }

    MeshData finish() {
        for (MorphTarget& target : bent_.morph_targets) {
            if (std::ranges::all_of(target.normals,
                                    [](glm::vec3 v) { return v == glm::vec3{0}; })) {
                target.normals.clear();
            }
        }
        for (const std::vector<Influences>& set : sets_) {
            std::vector<Influences>& kept =
                &set == sets_.data() ? bent_.influences : bent_.more_influences.emplace_back();
            for (const unsigned source : sources_) {
                kept.push_back(set[source]);
            }
        }
        return std::move(bent_);
    }

private:
    struct Move {
        glm::vec3 position{0};
        glm::vec3 normal{0};
    };

    [[nodiscard]] glm::vec3 smooth_turn(const MorphTarget& target, unsigned source) const {
        if (target.normals.empty()) {
            return glm::vec3{0};
        }
        const aiVector3D& normal = part_.source->mNormals[source];
        return turn_normals_ * target.normals[source] /
               glm::length(turn_normals_ * glm::vec3{normal.x, normal.y, normal.z});
    }

    [[nodiscard]] glm::vec3 flat_turn(const MorphTarget& target, const aiFace& triangle,
                                      std::span<const std::uint32_t> corners) const {
        if (corners.size() < 3) {
            return glm::vec3{0};
        }
        std::array<glm::vec3, 3> before{};
        std::array<glm::vec3, 3> after{};
        for (std::size_t i = 0; i < 3; ++i) {
            before.at(i) = plain_.vertices[corners[i]].position;
            after.at(i) = before.at(i) + part_.to_metres * target.positions[triangle.mIndices[i]];
        }
        const auto normal_of = [](const std::array<glm::vec3, 3>& points) {
            return glm::normalize(glm::cross(points[1] - points[0], points[2] - points[0]));
        };
        return normal_of(after) - normal_of(before);
    }

    [[nodiscard]] bool bends_alike(std::uint32_t copy, unsigned source) const {
        for (std::size_t i = 0; i < targets_.size(); ++i) {
            const MorphTarget& target = bent_.morph_targets[i];
            if (target.positions[copy] != moves_[i].position ||
                target.normals[copy] != moves_[i].normal) {
                return false;
            }
        }
        return std::ranges::all_of(sets_, [&](const std::vector<Influences>& set) {
            const Influences& own = set[sources_[copy]];
            return own.joints == set[source].joints && own.weights == set[source].weights;
        });
    }

    std::uint32_t add_copy(std::uint32_t vertex, unsigned source) {
        const auto copy = static_cast<std::uint32_t>(bent_.vertices.size());
        next_copy_.push_back(std::exchange(first_copy_[vertex], copy));
        const auto take = [](auto& list, const auto& from, std::size_t index) {
            if (!from.empty()) {
                list.push_back(from[index]);
            }
        };
        take(bent_.vertices, plain_.vertices, vertex);
        take(bent_.tangents, plain_.tangents, vertex);
        take(bent_.second_uvs, plain_.second_uvs, vertex);
        sources_.push_back(source);
        for (std::size_t i = 0; i < targets_.size(); ++i) {
            bent_.morph_targets[i].positions.push_back(moves_[i].position);
            bent_.morph_targets[i].normals.push_back(moves_[i].normal);
        }
        return copy;
    }

    const MeshData& plain_;
    const Part& part_;
    const std::vector<MorphTarget>& targets_;
    glm::mat3 turn_normals_;
    std::vector<std::vector<Influences>> sets_;
    /// For each copy, the vertex of the `aiMesh` that it was made for.
    std::vector<unsigned> sources_;
    /// The copies that have been made of each plain vertex, as linked lists.
    std::vector<std::uint32_t> first_copy_;
    std::vector<std::uint32_t> next_copy_;
    /// The current corner's offsets, by morph target.
    std::vector<Move> moves_;
    MeshData bent_;
};

}  // namespace

void bend(MeshData& mesh, const Part& part, const Bending& bending,
          std::vector<std::string>& warnings) {
    const std::size_t count = part.source->mNumVertices;
    const auto fits = [count](const auto& list) { return list.empty() || list.size() == count; };
    if (!fits(bending.weights)) {
        throw Error{"its weights are not as many as its vertices"};
    }
    if (bending.joint_count > most_joints) {
        throw Error{"it has more than 65,535 joints"};
    }
    for (const MorphTarget& target : bending.targets) {
        if (target.positions.size() != count || !fits(target.normals)) {
            throw Error{"a morph target has not as many vertices as its mesh"};
        }
    }
    const std::span faces{part.source->mFaces, part.source->mNumFaces};
    const std::size_t face_count = std::ranges::count(faces, part.corners, &aiFace::mNumIndices);
    if (part.corners * face_count != indices_of(mesh, part.corners).size()) {
        throw Error{"another driver has changed its triangles"};
    }
    bool has_more = false;
    Splitter splitter{mesh, part, bending.targets, sets_of(bending, has_more)};
    for (const aiFace& face : faces) {
        if (face.mNumIndices == part.corners) {
            splitter.add(face);
        }
    }
    mesh = splitter.finish();
    if (has_more) {
        warnings.push_back(
            fmt::format("a vertex's joints beyond its {} strongest are left out", 4 * most_sets));
    }
}

}  // namespace troupe::import

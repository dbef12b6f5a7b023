#pragma once

#include "drivers/driver.hpp"

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>

namespace troupe::import {

/// The farthest that a physics scene reaches, in metres.
inline constexpr double farthest = 1e5;

/// The description of a `Shape`, in its node's space and in metres.
struct Volume {
    std::string_view kind = "box";
    /// These three are for a primitive.
    glm::dvec3 size{1};
    glm::dvec3 middle{0};
    glm::dquat rotation{1, 0, 0, 0};
    /// A hull or a mesh has one of these two.
    std::vector<glm::dvec3> points{};
    std::optional<std::size_t> part{};
};

struct Extents {
    glm::dvec3 size{0};
    glm::dvec3 middle{0};
};

[[nodiscard]] Extents extents_of(std::span<const glm::dvec3> points);

/// As JSON. Throws `Error` unless each number is within `farthest` of 0.
[[nodiscard]] std::string json_of(const glm::dvec3& vector);

/// Puts shapes on a model's nodes.
class ShapeBuilder {
public:
    explicit ShapeBuilder(Job& job);

    [[nodiscard]] Job& job() const { return job_; }
    void warn(const std::string& warning) const;
    /// Runs `work`, and turns an `Error` from it into a warning.
    void attempt(const std::string& what, const std::function<void()>& work) const;

    /// Adds a mesh that is not drawn, and returns its part index.
    std::size_t add_mesh(MeshData mesh);
    [[nodiscard]] std::vector<glm::dvec3> points_of(std::size_t part) const;

    /// A single unrotated volume goes on the node itself. Otherwise each volume goes on a new
    /// child. Throws `Error`, and leaves the node unchanged, if a volume is too large.
    void add_shapes(Node& node, std::vector<Volume> volumes);
    [[nodiscard]] bool has_shape(const Node& node) const { return shaped_.contains(&node); }

    /// These work only for the nodes that existed before any shape was added.
    [[nodiscard]] glm::dmat4 matrix_in_model(const Node& node) const;
    [[nodiscard]] std::string path_between(const Node& from, const Node& to) const;

private:
    [[nodiscard]] bool thicken(Volume& volume) const;
    [[nodiscard]] std::string shape_text(const Volume& volume) const;

    Job& job_;
    std::map<const Node*, const Node*> parents_;
    std::set<const Node*> shaped_;
};

}  // namespace troupe::import

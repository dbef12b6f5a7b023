#pragma once

#include "drivers/animation/bending.hpp"
#include "drivers/animation/fitting.hpp"

#include <glm/ext/quaternion_double.hpp>

#include <functional>
#include <map>
#include <span>
#include <string>

namespace troupe::import {

[[nodiscard]] glm::dmat4 matrix_from(const aiMatrix4x4& matrix);
[[nodiscard]] glm::dmat4 compose(glm::dvec3 position, const glm::dquat& rotation, glm::dvec3 scale);

/// A mirrored matrix has several decompositions, and all keys must use the same one.
[[nodiscard]] Pose mirrored_like(Pose pose, const Pose& like);

/// Collects the animation that each format's reader finds. It looks up nodes, and writes the
/// model's data and the behaviours. Its inputs are in the file's own units and axes.
class Rig {
public:
    using Property = AnimationChannel::Property;

    struct Joint {
        /// Null for the mesh's own node.
        const Node* node = nullptr;
        /// From the mesh's space to the joint's.
        glm::dmat4 offset{1};
    };

    /// A clip that is being read. If a property has two tracks, the later one wins.
    using Tracks = std::map<std::pair<const Node*, Property>, AnimationTrack>;

    explicit Rig(Job& job);

    [[nodiscard]] Job& job() const { return job_; }

    /// Turns an `Error` into a warning that `what` is left out.
    void attempt(const std::string& what, const std::function<void()>& work) const;
    /// Runs `work` through `attempt` for each place where a mesh is drawn.
    void for_each_mesh(const std::function<void(std::size_t part, const Part::Use&)>& work) const;

    /// The nodes whose `aiNode` has this name.
    [[nodiscard]] std::span<Node* const> named(const std::string& name) const;
    /// The node with this name that is closest to `to` in the tree. Throws `Error` if there is
    /// none.
    [[nodiscard]] const Node* nearest(const std::string& name, const Node& to) const;

    /// Calls `read` and applies its result, but only on the first call for each part.
    void bend_once(std::size_t part, const std::function<Bending()>& read);
    void add_skin(std::size_t part, const Part::Use& use, std::vector<Joint> joints);
    /// A node's parts that have the same `controller` share their weights. Returns the node that
    /// holds the weights.
    const Node* add_morph(const Part::Use& use, const std::vector<float>& weights,
                          const void* controller = nullptr);
    /// Returns 0 if the node holds no weights.
    [[nodiscard]] std::size_t weight_count(const Node& node) const;

    /// Fits tracks to a node's matrix. Like its `aiNode`'s, the matrix is relative to the parent.
    void add_motion(Tracks& tracks, const Node& node,
                    const std::function<glm::dmat4(double)>& matrix, std::vector<double> keys,
                    Period period) const;
    /// Throws `Error`, and changes nothing, for a faulty track.
    void add_clip(const std::string& name, double seconds, Tracks tracks);

private:
    [[nodiscard]] std::string path(const Node& from, const Node& to) const;
    [[nodiscard]] std::vector<const Node*> line_to(const Node& node) const;
    [[nodiscard]] glm::dmat4 in_metres(glm::dmat4 matrix) const;
    [[nodiscard]] glm::dmat4 frame_of(const Node& node) const;
    [[nodiscard]] std::vector<float> rest_of(const Node& node, Property property) const;
    std::uint32_t channel_for(const Node& node, Property property);

    Job& job_;
    std::map<const Node*, const Node*> parents_;
    std::map<std::string, std::vector<Node*>> named_;
    std::vector<bool> bent_;
    std::map<const Node*, std::map<const void*, const Node*>> morph_holders_;
    std::map<const Node*, std::vector<float>> weights_;
    std::map<const Node*, std::uint32_t> animated_;
    std::map<std::pair<const Node*, Property>, std::uint32_t> channels_;
};

}  // namespace troupe::import

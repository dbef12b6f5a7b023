// The graphics driver: it gives a `Visual` to each node that has a mesh, and makes the
// cameras and lights.

#include "drivers/driver.hpp"

#include "drivers/graphics/materials.hpp"
#include "drivers/graphics/meshes.hpp"
#include "drivers/graphics/optics.hpp"
#include "source/json_text.hpp"

#include <assimp/scene.h>

#include <map>
#include <set>
#include <span>

namespace troupe::import {
namespace {

class GraphicsDriver {
public:
    explicit GraphicsDriver(Job& job) : job_{job}, materials_{job} {
        for (const aiMesh* mesh : std::span{job.scene.mMeshes, job.scene.mNumMeshes}) {
            for (const aiFace& face : std::span{mesh->mFaces, mesh->mNumFaces}) {
                present_.insert({mesh, face.mNumIndices});
            }
        }
    }

    // Scenes and saves hold the numbers of parts and the names of nodes. Lines and points are added
    // last, so that they change neither these nor the strength of the model's lamps.
    void run() {
        std::vector<Node*> nodes;
        for (Node& node : job_.tree.nodes()) {
            if (node.source != nullptr) {
                nodes.push_back(&node);
            }
        }
        for (Node* node : nodes) {
            add_visuals(*node, false);
        }
        add_optics(job_);
        for (Node* node : nodes) {
            add_visuals(*node, true);
        }
        materials_.finish();
        if (job_.model.meshes.empty()) {
            job_.warnings.emplace_back(nothing_to_draw);
        }
    }

private:
    /// The faces of a mesh that have one number of corners.
    using Faces = std::pair<const aiMesh*, unsigned>;

    [[nodiscard]] std::vector<Faces> faces_of(const Node& node) const {
        std::vector<Faces> all;
        for (const unsigned index : std::span{node.source->mMeshes, node.source->mNumMeshes}) {
            for (const unsigned corners : {3, 2, 1}) {
                if (present_.contains({job_.scene.mMeshes[index], corners})) {
                    all.emplace_back(job_.scene.mMeshes[index], corners);
                }
            }
        }
        return all;
    }

    /// Adds the node's triangles, or else its lines and points.
    void add_visuals(Node& node, bool thin) {
        const std::vector<Faces> all = faces_of(node);
        const bool alone = thin ? all.size() == 1 : std::ranges::count(all, 3, &Faces::second) == 1;
        for (const auto& [mesh, corners] : all) {
            if (thin != (corners < 3)) {
                continue;
            }
            const std::string name =
                thin ? (corners == 2 ? "lines" : "points") : materials_.of(*mesh).name;
            Node& holder = alone ? node : job_.tree.add_child(node, name.empty() ? "part" : name);
            const std::size_t part = part_for(*mesh, corners, node.pose.shear);
            holder.behaviours.push_back(visual_text(job_.file, part));
            job_.parts[part].uses.push_back({.node = &node, .holder = &holder});
        }
    }

    /// Nodes share a mesh, unless it has to be sheared for them.
    std::size_t part_for(const aiMesh& mesh, unsigned corners, const glm::mat3& shear) {
        const std::size_t part = job_.model.meshes.size();
        if (shear == glm::mat3{1}) {
            if (const auto [shared, is_new] = parts_.try_emplace({&mesh, corners}, part); !is_new) {
                return shared->second;
            }
        }
        const Materials::Added& material =
            materials_.of(mesh, corners < 3 && !has_normals(mesh, corners));
        const glm::mat3 to_metres = shear * job_.tree.metres_per_unit();
        MeshData data = convert_mesh(mesh, {.to_metres = to_metres,
                                            .uv_sets = material.uv_sets,
                                            .format = format_of(job_.scene),
                                            .corners = corners});
        data.material = material.index;
        data.variant_materials = material.variants;
        job_.model.meshes.push_back(std::move(data));
        job_.parts.push_back({.source = &mesh, .to_metres = to_metres, .corners = corners});
        return part;
    }

    Job& job_;
    Materials materials_;
    std::set<Faces> present_;
    std::map<Faces, std::size_t> parts_;
};

}  // namespace
}  // namespace troupe::import

TROUPE_DRIVER_ORDER(-1)

TROUPE_DRIVER(job) {
    troupe::import::GraphicsDriver{job}.run();
}

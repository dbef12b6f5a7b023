// The graphics driver: it gives a `Visual` to each node that has triangles, and makes the
// cameras and lights.

#include "drivers/driver.hpp"

#include <troupe/ext/files.hpp>

#include "drivers/graphics/materials.hpp"
#include "drivers/graphics/meshes.hpp"
#include "drivers/graphics/optics.hpp"
#include "source/json_text.hpp"

#include <assimp/scene.h>
#include <fmt/core.h>

#include <map>
#include <span>

namespace troupe::import {
namespace {

class GraphicsDriver {
public:
    explicit GraphicsDriver(Job& job)
        : job_{job},
          materials_{job},
          quoted_file_{json_string(ext::name_of(job.file.filename()))} {}

    void run() {
        const std::size_t node_count = job_.tree.nodes().size();
        for (std::size_t i = 0; i < node_count; ++i) {
            if (Node& node = job_.tree.nodes()[i]; node.source != nullptr) {
                add_visuals(node);
            }
        }
        materials_.finish();
        add_optics(job_);
        if (std::ranges::any_of(std::span{job_.scene.mMeshes, job_.scene.mNumMeshes},
                                has_points_or_lines)) {
            job_.warnings.emplace_back(
                "its points and lines are left out: only triangles are drawn");
        } else if (job_.model.meshes.empty()) {
            job_.warnings.emplace_back("it has no triangles to draw");
        }
    }

private:
    static bool has_points_or_lines(const aiMesh* mesh) {
        return (mesh->mNumFaces == 0 && mesh->mNumVertices > 0) ||
               (mesh->mNumFaces > 0 &&
                (mesh->mPrimitiveTypes & (aiPrimitiveType_POINT | aiPrimitiveType_LINE)) != 0);
    }

    void add_visuals(Node& node) {
        std::vector<const aiMesh*> meshes;
        for (const unsigned index : std::span{node.source->mMeshes, node.source->mNumMeshes}) {
            if (has_triangles(*job_.scene.mMeshes[index])) {
                meshes.push_back(job_.scene.mMeshes[index]);
            }
        }
        for (const aiMesh* mesh : meshes) {
            const std::string& name = materials_.of(*mesh).name;
            Node& holder =
                meshes.size() == 1 ? node : job_.tree.add_child(node, name.empty() ? "part" : name);
            const std::size_t part = part_for(*mesh, node.pose.shear);
            holder.behaviours.push_back(
                fmt::format(R"({{"type": "Visual", "file": {}, "part": {}}})", quoted_file_, part));
            job_.parts[part].uses.push_back({.node = &node, .holder = &holder});
        }
    }

    /// Nodes share a mesh, unless it has to be sheared for them.
    std::size_t part_for(const aiMesh& mesh, const glm::mat3& shear) {
        const std::size_t part = job_.model.meshes.size();
        if (shear == glm::mat3{1}) {
            if (const auto [shared, is_new] = parts_.try_emplace(&mesh, part); !is_new) {
                return shared->second;
            }
        }
        const Materials::Added& material = materials_.of(mesh);
        MeshData data = convert_mesh(mesh, {.to_metres = shear * job_.tree.metres_per_unit(),
                                            .uv_sets = material.uv_sets,
                                            .format = format_of(job_.scene)});
        data.material = material.index;
        data.variant_materials = material.variants;
        job_.model.meshes.push_back(std::move(data));
        job_.parts.push_back({.source = &mesh, .to_metres = shear * job_.tree.metres_per_unit()});
        return part;
    }

    Job& job_;
    Materials materials_;
    std::string quoted_file_;
    std::map<const aiMesh*, std::size_t> parts_;
};

}  // namespace
}  // namespace troupe::import

TROUPE_DRIVER_ORDER(-1)

TROUPE_DRIVER(job) {
    troupe::import::GraphicsDriver{job}.run();
}

#include "drivers/graphics/optics.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <span>

namespace troupe::import {
namespace {

/// Assimp matches a camera or a light to its node by name, and names may repeat. So each takes the
/// next node of that name in file order, and nodes with no mesh go first.
class Claims {
public:
    explicit Claims(const NodeTree& tree) {
        std::vector<Node*> waiting{tree.root().children.rbegin(), tree.root().children.rend()};
        while (!waiting.empty()) {
            Node* node = waiting.back();
            waiting.pop_back();
            if (node->source != nullptr) {
                free_[node->source->mName.C_Str()].push_back(node);
                waiting.insert(waiting.end(), node->children.rbegin(), node->children.rend());
            }
        }
        for (auto& [name, nodes] : free_) {
            std::ranges::stable_partition(nodes,
                                          [](Node* n) { return n->source->mNumMeshes == 0; });
        }
    }

    /// Returns null if no node has the name. The last node of a name is reused for all later calls.
    Node* take(const aiString& name) {
        std::deque<Node*>& nodes = free_[name.C_Str()];
        Node* taken = nodes.empty() ? nullptr : nodes.front();
        if (nodes.size() > 1) {
            nodes.pop_front();
        }
        return taken;
    }

private:
    std::map<std::string, std::deque<Node*>> free_;
};

glm::quat turn_to(const aiVector3D& forward, const aiVector3D& up) {
    if ((forward ^ up).SquareLength() == 0) {
        return Mount{}.turn;
    }
    return glm::quatLookAt(glm::normalize(glm::vec3{forward.x, forward.y, forward.z}),
                           glm::vec3{up.x, up.y, up.z});
}

SourceLight light_of(const aiLight& source, Node* node) {
    // Assimp's attenuation has no consistent meaning, so the light is treated as having none.
    SourceLight light{.mount = {node}, .attenuation = glm::dvec3{1, 0, 0}};
    set_brightness(light, {source.mColorDiffuse.r, source.mColorDiffuse.g, source.mColorDiffuse.b});
    if (source.mType == aiLightSource_DIRECTIONAL || source.mType == aiLightSource_SPOT) {
        light.kind = source.mType == aiLightSource_SPOT ? "spot" : "directional";
        light.mount.turn = turn_to(source.mDirection, source.mUp);
    }
    if (source.mType == aiLightSource_SPOT) {
        light.cone_degrees = glm::degrees(source.mAngleOuterCone);
        light.cone_softness = 1 - source.mAngleInnerCone / source.mAngleOuterCone;
    }
    return light;
}

}  // namespace

Optics assimp_optics(Job& job) {
    Optics optics;
    Claims claims{job.tree};
    const double unit = job.tree.metres_per_unit();
    for (const aiCamera* camera : std::span{job.scene.mCameras, job.scene.mNumCameras}) {
        if (Node* node = claims.take(camera->mName)) {
            optics.cameras.push_back(
                {.mount = {node, turn_to(camera->mLookAt, camera->mUp)},
                 .field_of_view = vertical_view(glm::degrees(camera->mHorizontalFOV),
                                                camera->mAspect > 0 ? camera->mAspect : 1),
                 .near_plane = camera->mClipPlaneNear * unit,
                 .far_plane = camera->mClipPlaneFar * unit});
        }
    }
    for (const aiLight* light : std::span{job.scene.mLights, job.scene.mNumLights}) {
        Node* node = claims.take(light->mName);
        if (light->mType == aiLightSource_AMBIENT) {
            job.warnings.emplace_back("its ambient lights are left out");
        } else if (node != nullptr) {
            optics.lights.push_back(light_of(*light, node));
        }
    }
    return optics;
}

}  // namespace troupe::import

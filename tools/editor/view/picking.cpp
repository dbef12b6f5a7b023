#include "picking.hpp"

#include <troupe/spatial/spatial.hpp>
#include <troupe/visuals/visuals.hpp>

#include <glm/geometric.hpp>

#include <map>

namespace troupe::editor {
namespace {

const MeshData& mesh_of(const DrawBatch& batch) {
    return batch.model->meshes[batch.part];
}

/// Returns one instance's slice of an array that has the same number of items for each instance.
template <class T>
std::span<const T> slice_of(const std::vector<T>& all, const DrawBatch& batch,
                            std::size_t instance) {
    const std::size_t each = all.size() / batch.instances.size();
    return std::span{all}.subspan(instance * each, each);
}

std::vector<glm::vec3> world_vertices(const DrawBatch& batch, std::size_t instance) {
    const MeshData& mesh = mesh_of(batch);
    const auto weights = slice_of(batch.morph_weights, batch, instance);
    const auto joints = slice_of(batch.joints, batch, instance);
    std::vector<glm::vec3> points;
    points.reserve(mesh.vertices.size());
    for (std::size_t index = 0; index < mesh.vertices.size(); ++index) {
        glm::vec3 point = mesh.vertices[index].position;
        for (std::size_t target = 0; target < weights.size(); ++target) {
            point += mesh.morph_targets[target].positions[index] * weights[target];
        }
        if (!joints.empty()) {
            const glm::vec4 rest{std::exchange(point, glm::vec3{0}), 1};
            for (std::size_t set = 0; set <= mesh.more_influences.size(); ++set) {
                const Influences& pull =
                    (set == 0 ? mesh.influences : mesh.more_influences[set - 1])[index];
                for (int one = 0; one < 4; ++one) {
                    if (pull.joints[one] < joints.size()) {
                        point += joints[pull.joints[one]] * rest * pull.weights[one];
                    }
                }
            }
        }
        points.push_back(batch.instances[instance].world * glm::vec4{point, 1});
    }
    return points;
}

/// Computes the bounding boxes of instances, and measures each mesh only once.
class BoundsCache {
public:
    Box box(const DrawBatch& batch, std::size_t instance) {
        Box around;
        if (!batch.joints.empty() || !batch.morph_weights.empty()) {
            for (const glm::vec3 point : world_vertices(batch, instance)) {
                around.add(point);
            }
            return around;
        }
        const auto [entry, is_new] = meshes_.try_emplace(&mesh_of(batch));
        Box& own = entry->second;
        if (is_new) {
            for (const Vertex& vertex : mesh_of(batch).vertices) {
                own.add(vertex.position);
            }
        }
        const glm::mat4x3& world = batch.instances[instance].world;
        const glm::vec3 half = (own.max - own.min) / 2.0F;
        const glm::vec3 reach =
            glm::mat3{glm::abs(world[0]), glm::abs(world[1]), glm::abs(world[2])} * half;
        around.add((world * glm::vec4{own.centre(), 1}) - reach);
        around.add((world * glm::vec4{own.centre(), 1}) + reach);
        return around;
    }

private:
    std::map<const MeshData*, Box> meshes_;
};

/// Lines and points have no width, so a ray hits those that it passes within this angle.
constexpr float stroke_radians = 0.006F;

/// Whether the ray can hit anything in the box nearer than the distance `before`.
bool may_hit(const ViewRay& ray, const Box& box, float before) {
    const float radius = glm::distance(box.min, box.max) * 0.501F;
    const glm::vec3 offset = box.centre() - ray.origin;
    const float along = glm::dot(offset, ray.direction);
    return along + radius > 0 && along - radius < before &&
           glm::distance(offset, ray.direction * along) <= radius + (along * stroke_radians);
}

float distance_to_strokes(const ViewRay& ray, const MeshData& mesh,
                          const std::vector<glm::vec3>& points) {
    float nearest = std::numeric_limits<float>::infinity();
    const auto across = [&ray](glm::vec3 way) {
        return way - ray.direction * glm::dot(way, ray.direction);
    };
    const auto meet = [&](glm::vec3 from, glm::vec3 to) {
        const glm::vec3 run = across(to - from);
        const float share =
            -glm::dot(across(from - ray.origin), run) / std::max(glm::dot(run, run), 1e-20F);
        const glm::vec3 offset = glm::mix(from, to, std::clamp(share, 0.0F, 1.0F)) - ray.origin;
        if (const float along = glm::dot(offset, ray.direction);
            glm::length(across(offset)) < along * stroke_radians) {
            nearest = std::min(nearest, along);
        }
    };
    for (std::size_t first = 0; first < mesh.lines.size(); first += 2) {
        meet(points[mesh.lines[first]], points[mesh.lines[first + 1]]);
    }
    for (const std::uint32_t index : mesh.points) {
        meet(points[index], points[index]);
    }
    return nearest;
}

float distance_to(const ViewRay& ray, const DrawBatch& batch, std::size_t instance) {
    const std::vector<glm::vec3> points = world_vertices(batch, instance);
    const std::vector<std::uint32_t>& indices = mesh_of(batch).indices;
    const bool both_sides = batch.material_data().double_sided;
    float nearest = distance_to_strokes(ray, mesh_of(batch), points);
    for (std::size_t first = 0; first + 2 < indices.size(); first += 3) {
        const glm::vec3 corner = points[indices[first]];
        const glm::vec3 u = points[indices[first + 1]] - corner;
        const glm::vec3 v = points[indices[first + 2]] - corner;
        const glm::vec3 normal = glm::cross(u, v);
        const float facing = -glm::dot(ray.direction, normal);
        if (facing == 0 || (!both_sides && (facing < 0) != batch.state.mirrored)) {
            continue;
        }
        const glm::vec3 offset = ray.origin - corner;
        const glm::vec3 turn = glm::cross(offset, ray.direction);
        const float along_u = glm::dot(v, turn) / facing;
        const float along_v = -glm::dot(u, turn) / facing;
        const float distance = glm::dot(offset, normal) / facing;
        // The tolerance closes the cracks between triangles.
        if (std::min({along_u, along_v, 1 - along_u - along_v}) > -1e-5F && distance > 0) {
            nearest = std::min(nearest, distance);
        }
    }
    return nearest;
}

template <class T>
void append(std::vector<T>& to, std::span<const T> items) {
    to.insert(to.end(), items.begin(), items.end());
}

}  // namespace

std::vector<Actor> subtrees(std::vector<Actor> tops) {
    for (std::size_t next = 0; next < tops.size(); ++next) {
        append<Actor>(tops, tops[next].children());
    }
    return tops;
}

void each_mesh(World& world, const DrawList& list,
               const std::function<void(Actor, const Box&)>& visit) {
    auto& visuals = world.subsystem<Visuals>();
    BoundsCache bounds_cache;
    for (const Actor actor : subtrees(world.roots())) {
        if (const std::optional<DrawIndex> index = visuals.index_of(actor)) {
            visit(actor, bounds_cache.box(list.batches[index->batch], index->instance));
        }
    }
}

Hit pick(World& world, const DrawList& list, const ViewRay& ray,
         const std::function<bool(Actor)>& accept) {
    Hit hit;
    each_mesh(world, list, [&](Actor actor, const Box& box) {
        if (may_hit(ray, box, hit.distance) && (!accept || accept(actor))) {
            const DrawIndex index =
                world.subsystem<Visuals>().index_of(actor).value_or(DrawIndex{});
            const float distance = distance_to(ray, list.batches[index.batch], index.instance);
            hit = distance < hit.distance ? Hit{actor, distance} : hit;
        }
    });
    return hit;
}

Actor chosen_by_click(const LiveScene& scene, Actor hit, Actor selected) {
    const auto instance_of = [&](Actor actor) {
        const std::optional<AuthoredActor> authored = scene.authored(actor);
        return authored && authored->written ? authored->written : actor;
    };
    const Actor instance = instance_of(hit);
    return selected && selected != hit && instance_of(selected) == instance ? hit : instance;
}

Box bounds_of(World& world, const DrawList& list, const std::vector<Actor>& tops) {
    auto& visuals = world.subsystem<Visuals>();
    BoundsCache bounds_cache;
    Box meshes;
    Box places;
    for (const Actor actor : subtrees(tops)) {
        if (const std::optional<DrawIndex> index = visuals.index_of(actor)) {
            const Box box = bounds_cache.box(list.batches[index->batch], index->instance);
            meshes.add(box.min);
            meshes.add(box.max);
        } else if (actor) {
            places.add(world.subsystem<Spatial>().world_matrix(actor)[3]);
        }
    }
    return meshes.empty() ? places : meshes;
}

DrawOutline outline_of(World& world, const std::vector<Actor>& tops) {
    DrawOutline outline{.color = {1, 0.355F, 0.022F}};
    for (const Actor actor : subtrees(tops)) {
        if (const std::optional<DrawIndex> index = world.subsystem<Visuals>().index_of(actor)) {
            outline.instances.push_back(*index);
        }
    }
    return outline;
}

}  // namespace troupe::editor

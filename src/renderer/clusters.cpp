#include "clusters.hpp"

#include "bindings.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace troupe::renderer {
namespace {

/// The first slice also holds all that is nearer than this.
constexpr float nearest_depth = 0.25F;
/// The slices cover at most this ratio of depths, and the last also holds all that is farther.
constexpr float widest_ratio = 4096;

}  // namespace

std::size_t Clusters::fill(std::span<const glm::vec4> spheres, const Eyes& eyes) {
    float ratio = 2;
    for (const glm::vec4& sphere : spheres) {
        ratio = std::max(ratio, (glm::length(glm::vec3{sphere}) + sphere.w) / nearest_depth);
    }
    slicing_ = glm::vec2{1, -std::log2(nearest_depth)} *
               (cluster_grid.z / std::log2(std::min(ratio, widest_ratio)));

    patches_.clear();
    for (int eye = 0; eye < eyes.count(); ++eye) {
        const glm::mat4 to_eye = eyes.to_eye(eye);
        // A scaled rig scales the eye's space too.
        const float scale = glm::length(glm::vec3{to_eye[0]});
        for (std::int32_t lamp = 0; lamp < std::ssize(spheres); ++lamp) {
            add_patches(lamp, to_eye * glm::vec4{glm::vec3{spheres[lamp]}, 1},
                        spheres[lamp].w * scale, eyes.each()[eye].projection, eye);
        }
    }

    const int width = cluster_grid.x * eyes.count();
    const auto each_cluster = [width](const Patch& patch, const auto& visit) {
        for (int y = patch.first.y; y < patch.end.y; ++y) {
            for (int x = patch.first.x; x < patch.end.x; ++x) {
                visit((((patch.slice * cluster_grid.y) + y) * width) + x);
            }
        }
    };
    const int places = (width * cluster_grid.y * cluster_grid.z) + 1;
    table_.assign(places, 0);
    for (const Patch& patch : patches_) {
        each_cluster(patch, [this](int cluster) { ++table_[cluster]; });
    }
    // Each place first holds its list's end, and falls to the start as the list is filled.
    table_[0] += places;
    std::partial_sum(table_.begin(), table_.end(), table_.begin());
    table_.resize(table_.back());
    for (const Patch& patch : patches_) {
        each_cluster(patch, [&](int cluster) { table_[--table_[cluster]] = patch.lamp; });
    }
    const std::size_t bytes = buffer_.fill(table_, GL_R32I);
    bind_texture(clusters_unit, GL_TEXTURE_BUFFER, buffer_.texture());
    return bytes;
}

void Clusters::add_patches(std::int32_t lamp, glm::vec3 centre, float radius,
                           const glm::mat4& projection, int eye) {
    const auto start_of = [this](int slice) {
        return std::exp2((static_cast<float>(slice) - slicing_.y) / slicing_.x);
    };
    const float depth = -centre.z;
    const float least = projection[3][3] == 0 ? std::max(depth - radius, 1e-4F) : depth - radius;
    const float first = glm::dot(slicing_, {std::log2(std::max(least, nearest_depth)), 1});
    for (int slice = std::clamp(static_cast<int>(first), 0, cluster_grid.z - 1);
         slice < cluster_grid.z; ++slice) {
        const float from = slice == 0 ? least : std::max(start_of(slice), least);
        const float to = slice + 1 == cluster_grid.z
                             ? depth + radius
                             : std::min(start_of(slice + 1), depth + radius);
        if (from > depth + radius) {
            break;
        }
        // The box around the part of the sphere that lies in this slice.
        const float gap = std::max({from - depth, depth - to, 0.0F});
        const float half = std::sqrt(std::max((radius * radius) - (gap * gap), 0.0F));
        glm::vec2 low{1e9F};
        glm::vec2 high{-1e9F};
        for (const float z : {-from, -to}) {
            for (const float side : {-half, half}) {
                const glm::vec4 clip =
                    projection * glm::vec4{centre.x + side, centre.y + side, z, 1};
                low = glm::min(low, glm::vec2{clip} / clip.w);
                high = glm::max(high, glm::vec2{clip} / clip.w);
            }
        }
        const auto tile_at = [eye](glm::vec2 place, float past) {
            const glm::vec2 tiles{cluster_grid};
            return glm::ivec2{
                       glm::clamp((place * 0.5F + 0.5F) * tiles + past, glm::vec2{0}, tiles)} +
                   glm::ivec2{eye * cluster_grid.x, 0};
        };
        patches_.push_back({lamp, slice, tile_at(low, 0), tile_at(high, 1)});
    }
}

}  // namespace troupe::renderer

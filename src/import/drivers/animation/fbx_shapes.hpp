#pragma once

#include "drivers/animation/fitting.hpp"
#include "fbx/objects.hpp"

#include <optional>

namespace troupe::import {

/// The blend shapes of an FBX mesh. A channel has a percentage, which fades through one shape or
/// several. Each shape is a morph target, in the order of Assimp's mesh.
class FbxShapes {
public:
    FbxShapes(const FbxObjects& objects, const aiNode& node, const aiMesh& mesh);

    [[nodiscard]] std::vector<float> at_rest() const;
    /// The weights in a take, over the file's time. Nothing if the take does not change them.
    [[nodiscard]] std::optional<Signal> in(const FbxObject& take) const;

private:
    struct Target {
        const FbxObject* channel = nullptr;
        /// The percentage at which each of the channel's shapes is whole, after a 0.
        std::vector<double> stops{};
        /// This one's, among the stops.
        std::size_t place = 1;

        [[nodiscard]] float weight(double percent) const;
        [[nodiscard]] double rest() const;
    };

    std::vector<Target> targets_;
};

/// The part of the file's time that a take covers. Assimp counts the keys of nodes from its start.
[[nodiscard]] Period period_of_take(const FbxObject& take);

}  // namespace troupe::import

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
    /// The weights during a take, in the file's time, or nothing if the take does not animate them.
    [[nodiscard]] std::optional<Signal> in(const FbxObject& take) const;

private:
    struct Target {
        const FbxObject* channel = nullptr;
        /// A 0, followed by the percentage at which each of the channel's shapes has full weight.
        std::vector<double> stops{};
        /// This target's index in `stops`.
        std::size_t place = 1;

        [[nodiscard]] float weight(double percent) const;
        [[nodiscard]] double rest() const;
    };

    std::vector<Target> targets_;
};

}  // namespace troupe::import

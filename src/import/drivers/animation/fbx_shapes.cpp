#include "drivers/animation/fbx_shapes.hpp"

#include <troupe/core/error.hpp>

#include "drivers/animation/fbx_curve.hpp"

#include <algorithm>
#include <set>
#include <span>

namespace troupe::import {
namespace {

std::vector<double> stops_of(const FbxObject& channel, std::size_t shapes) {
    std::vector<double> stops = channel.numbers("FullWeights");
    stops.insert(stops.begin(), 0);
    // Blender writes a full weight for each vertex.
    if (stops.size() != shapes + 1 ||
        std::ranges::adjacent_find(stops, std::greater_equal{}) != stops.end()) {
        stops.resize(shapes + 1);
        for (std::size_t i = 0; i <= shapes; ++i) {
            stops[i] = 100.0 * static_cast<double>(i) / static_cast<double>(shapes);
        }
    }
    return stops;
}

}  // namespace

// Assimp names a target after its shape in some meshes, and after its channel in others.
FbxShapes::FbxShapes(const FbxObjects& objects, const aiNode& node, const aiMesh& mesh) {
    std::map<const FbxObject*, std::vector<Target>> named_as;
    for (const FbxObject* geometry : objects.named(node.mName).linked("Geometry")) {
        for (const FbxObject* deformer : geometry->linked("BlendShape")) {
            for (const FbxObject* channel : deformer->linked("BlendShapeChannel")) {
                const std::vector<const FbxObject*> shapes = channel->linked("Shape");
                for (std::size_t i = shapes.size(); i > 0; --i) {
                    const Target target{channel, stops_of(*channel, shapes.size()), i};
                    named_as[shapes[i - 1]].push_back(target);
                    named_as[channel].push_back(target);
                }
            }
        }
    }
    for (const aiAnimMesh* shape : std::span{mesh.mAnimMeshes, mesh.mNumAnimMeshes}) {
        std::vector<Target>& left = named_as[&objects.named(shape->mName)];
        if (left.empty()) {
            throw Error{"a blend shape is in no channel"};
        }
        targets_.push_back(std::move(left.back()));
        left.pop_back();
    }
}

/// Beyond the first and last stops, the nearest segment is extrapolated.
float FbxShapes::Target::weight(double percent) const {
    const std::size_t upper =
        std::upper_bound(stops.begin() + 1, stops.end() - 1, percent) - stops.begin();
    const double share = (percent - stops[upper - 1]) / (stops[upper] - stops[upper - 1]);
    if (place == upper) {
        return static_cast<float>(share);
    }
    return place + 1 == upper ? static_cast<float>(1 - share) : 0;
}

double FbxShapes::Target::rest() const {
    return channel->number("DeformPercent").value_or(0);
}

std::vector<float> FbxShapes::at_rest() const {
    std::vector<float> weights(targets_.size());
    std::ranges::transform(targets_, weights.begin(),
                           [](const Target& each) { return each.weight(each.rest()); });
    return weights;
}

std::optional<Signal> FbxShapes::in(const FbxObject& take) const {
    const std::set<const FbxObject*> playing = curve_nodes_of(take);
    std::vector<FbxCurve> curves(targets_.size());
    Signal signal;
    for (std::size_t i = 0; i < targets_.size(); ++i) {
        for (const FbxObject* node : targets_[i].channel->linked("AnimationCurveNode")) {
            const std::vector<const FbxObject*> own = node->linked("AnimationCurve");
            if (playing.contains(node) && !own.empty()) {
                curves[i] = FbxCurve{*own.front()};
                signal.keys.insert(signal.keys.end(), curves[i].times().begin(),
                                   curves[i].times().end());
            }
        }
    }
    signal.at = [targets = targets_, curves = std::move(curves)](double time) {
        std::vector<float> weights(targets.size());
        for (std::size_t i = 0; i < targets.size(); ++i) {
            weights[i] = targets[i].weight(curves[i].at(time, targets[i].rest()));
        }
        return weights;
    };
    return signal.keys.empty() ? std::nullopt : std::optional{std::move(signal)};
}

}  // namespace troupe::import

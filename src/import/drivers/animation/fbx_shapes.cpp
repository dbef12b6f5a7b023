#include "drivers/animation/fbx_shapes.hpp"

#include <troupe/core/error.hpp>

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

namespace troupe::import {
namespace {

constexpr double ticks_per_second = 46'186'158'000;

/// A piecewise linear curve, with times in seconds.
struct FbxCurve {
    std::vector<double> times;
    std::vector<double> values;

    explicit FbxCurve(const FbxObject& curve)
        : times{curve.numbers("KeyTime")}, values{curve.numbers("KeyValueFloat")} {
        if (times.size() != values.size() || !std::ranges::is_sorted(times)) {
            throw Error{"a curve has not one value for each time, in order"};
        }
        for (double& time : times) {
            time /= ticks_per_second;
        }
    }

    [[nodiscard]] double at(double time, double otherwise) const {
        const std::size_t next = std::ranges::upper_bound(times, time) - times.begin();
        if (next == 0 || next == times.size()) {
            return times.empty() ? otherwise : values[next == 0 ? 0 : next - 1];
        }
        return std::lerp(values[next - 1], values[next],
                         (time - times[next - 1]) / (times[next] - times[next - 1]));
    }
};

std::set<const FbxObject*> curve_nodes_of(const FbxObject& take) {
    std::set<const FbxObject*> all;
    for (const FbxObject* layer : take.linked("AnimationLayer")) {
        const std::vector<const FbxObject*> own = layer->linked("AnimationCurveNode");
        all.insert(own.begin(), own.end());
    }
    return all;
}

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
    std::vector<FbxCurve> curves(targets_.size(), FbxCurve{FbxObject{}});
    Signal signal;
    for (std::size_t i = 0; i < targets_.size(); ++i) {
        for (const FbxObject* node : targets_[i].channel->linked("AnimationCurveNode")) {
            const std::vector<const FbxObject*> own = node->linked("AnimationCurve");
            if (playing.contains(node) && !own.empty()) {
                curves[i] = FbxCurve{*own.front()};
                signal.keys.insert(signal.keys.end(), curves[i].times.begin(),
                                   curves[i].times.end());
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

Period period_of_take(const FbxObject& take) {
    Period period{take.number("LocalStart").value_or(0) / ticks_per_second,
                  take.number("LocalStop").value_or(0) / ticks_per_second};
    if (period.start != 0 || period.end != 0) {
        return period;
    }
    std::vector<double> of_nodes;
    std::vector<double> all;
    for (const FbxObject* node : curve_nodes_of(take)) {
        for (const auto& [curve, property] : node->links) {
            const std::vector<double> times = FbxCurve{*curve}.times;
            all.insert(all.end(), times.begin(), times.end());
            if (property != "d|DeformPercent") {
                of_nodes.insert(of_nodes.end(), times.begin(), times.end());
            }
        }
    }
    return all.empty()
               ? period
               : Period{std::ranges::min(of_nodes.empty() ? all : of_nodes), std::ranges::max(all)};
}

}  // namespace troupe::import

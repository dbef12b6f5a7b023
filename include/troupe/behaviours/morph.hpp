#pragma once

#include <troupe/core/describe.hpp>
#include <troupe/ext/drawable.hpp>

#include <vector>

namespace troupe {

/// Blends its actor's `Visual` towards the mesh's morph targets. `Model` adds a `Morph` to each
/// node that has morph targets.
class TROUPE_API Morph : public Behaviour {
public:
    /// One weight for each target. Missing weights are 0.
    std::vector<float> weights;
    /// The index of the weight that `weight` reads and writes.
    std::uint16_t target = 0;
    /// While `source` has a `Morph`, that behaviour's weights are drawn instead of these. This is
    /// how the parts of a node with several materials follow the node.
    Actor source;

    static void describe(BehaviourType<Morph>& type);

    /// One of the weights, as a number that a binding or a `Tween` can drive.
    [[nodiscard]] float weight() const;
    void set_weight(float weight);

    void start() override;
    void stop() override;

private:
    ext::Drawable drawable_;
};

}  // namespace troupe

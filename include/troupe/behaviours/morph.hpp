#pragma once

#include <troupe/core/describe.hpp>
#include <troupe/ext/drawable.hpp>

#include <vector>

namespace troupe {

/// Blends its actor's `Visual` towards the mesh's morph targets. `Model` gives one to each node
/// that has some.
class Morph : public Behaviour {
public:
    /// One for each target. Those that are lacking are 0.
    std::vector<float> weights;
    /// Which of them `weight` stands for.
    std::uint16_t target = 0;
    /// While that actor has a `Morph`, its weights are drawn in place of these. The parts of a node
    /// with several materials follow the node in this way.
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

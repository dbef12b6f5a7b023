#include <troupe/behaviours/morph.hpp>

#include <troupe/visuals/visuals.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {

void Morph::describe(BehaviourType<Morph>& type) {
    type.name("Morph")
        .doc("Blends a mesh towards its morph targets.")
        .needs<Visuals>()
        .property("weights", &Morph::weights, {.doc = "One weight for each morph target"})
        .property("target", &Morph::target,
                  {.doc = "The index in `weights` that `weight` refers to, counted from 0"})
        .property("weight", &Morph::weight, &Morph::set_weight,
                  {.doc = "The weight at index `target`, for a binding or a Tween to drive"})
        .property("source", &Morph::source,
                  {.doc = "An actor whose Morph weights are used in place of these"});
}

float Morph::weight() const {
    return target < weights.size() ? weights[target] : 0;
}

void Morph::set_weight(float weight) {
    if (target < weights.size() || weight != 0) {
        weights.resize(std::max<std::size_t>(weights.size(), std::size_t{target} + 1));
        weights[target] = weight;
    }
}

void Morph::start() {
    drawable_.deform(*this, [this](ext::Deformation& deformation) {
        const Morph* leader = source.get<Morph>();
        for (const float weight : (leader != nullptr ? leader : this)->weights) {
            deformation.morph_weights.push_back(std::isfinite(weight) ? weight : 0);
        }
    });
}

void Morph::stop() {
    drawable_.withdraw();
}

}  // namespace troupe

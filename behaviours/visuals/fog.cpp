#include <troupe/behaviours/fog.hpp>

#include <troupe/visuals/visuals.hpp>

namespace troupe {

void Fog::describe(BehaviourType<Fog>& type) {
    type.name("Fog")
        .doc("Fades meshes and lines with their distance from the eye.")
        .needs<Visuals>()
        .property("color", &Fog::color, {.doc = "With none, the sky's horizon or the background"})
        .property("from", &Fog::from, {.doc = "Where it begins, in metres", .min = 0})
        .property("to", &Fog::to, {.doc = "Where it hides everything", .min = 0});
}

void Fog::start() {
    drawable_.show(*this, [this](const glm::mat4& /*world*/, DrawList& list) {
        if (enabled && !list.fog) {
            list.fog = {.color = color ? std::optional{ext::linear(*color)} : std::nullopt,
                        .from = from,
                        .to = to};
        }
    });
}

void Fog::stop() {
    drawable_.withdraw();
}

}  // namespace troupe

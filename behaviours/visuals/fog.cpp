#include <troupe/behaviours/fog.hpp>

#include <troupe/visuals/visuals.hpp>

namespace troupe {

void Fog::describe(BehaviourType<Fog>& type) {
    type.name("Fog")
        .doc("Fades meshes and lines with their distance from the eye.")
        .needs<Visuals>()
        .property(
            "color", &Fog::color,
            {.doc = "If null, the sky's horizon colour, or the background if there is no sky"})
        .property("from", &Fog::from,
                  {.doc = "The distance at which the fog begins, in metres", .min = 0})
        .property("to", &Fog::to,
                  {.doc = "The distance at which the fog hides everything, in metres", .min = 0});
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

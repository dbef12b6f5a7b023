#include <troupe/behaviours/sky.hpp>

#include <troupe/assets/assets.hpp>
#include <troupe/core/world.hpp>
#include <troupe/visuals/visuals.hpp>

namespace troupe {

void Sky::describe(BehaviourType<Sky>& type) {
    type.name("Sky")
        .doc("Surrounds the world and lights it, in place of the background and the ambient light.")
        .needs<Visuals>()
        .needs<Assets>()
        .property("zenith", &Sky::zenith, {.doc = "The colour straight up"})
        .property("horizon", &Sky::horizon)
        .property("ground", &Sky::ground, {.doc = "The colour below the horizon"})
        .property("image", &Sky::image, &Sky::set_image,
                  {.doc = "An equirectangular picture, in place of the colours"})
        .property("light", &Sky::light,
                  {.doc = "Multiplies the light that the sky gives", .min = 0})
        .property("shown", &Sky::shown, {.doc = "If false, the sky gives light but is not drawn"})
        .property("studio", &Sky::studio,
                  {.doc = "A neutral grey room with soft lamps, in place of the colours"});
}

void Sky::set_image(AssetPath file) {
    image_ = file.path.empty() ? nullptr : world().subsystem<Assets>().texture(file);
    file_ = std::move(file);
}

void Sky::start() {
    drawable_.show(*this, [this](const glm::mat4& /*world*/, DrawList& list) {
        if (enabled && !list.sky) {
            list.sky = {.zenith = ext::linear(zenith),
                        .horizon = ext::linear(horizon),
                        .ground = ext::linear(ground),
                        .image = image_,
                        .light = light,
                        .shown = shown,
                        .studio = studio};
        }
    });
}

void Sky::stop() {
    drawable_.withdraw();
}

}  // namespace troupe

#include "studio.hpp"

#include <algorithm>

namespace troupe::test {
namespace {

/// Each is still at that position in the list's time, unless it has both an age and a velocity.
void add_particles(Studio& studio, ParticleLook look, const std::vector<ParticleState>& states) {
    std::vector<DrawParticle> ring;
    ring.reserve(states.size());
    for (const ParticleState& state : states) {
        ring.push_back(
            {.position = state.position, .velocity = state.velocity, .born = {0, -state.age}});
    }
    studio.list.particles.push_back({std::move(look),
                                     {{}},
                                     std::make_shared<const std::vector<DrawParticle>>(ring),
                                     0,
                                     ring.size()});
}

TEST_CASE("a particle's colour, opacity and size follow its age") {
    Studio studio;
    add_particles(studio,
                  {.colors = {red, green}, .opacities = {1, 1, 1, 1, 0.5F}, .sizes = {0.5F, 1.5F}},
                  {{.position = {-1, 0, 0}, .age = 0},
                   {.position = {1, 0, 0}, .age = 0.9999F},
                   {.position = {0, 1.4F, 0}, .age = 0.5F}});
    const DrawCost cost = studio.draw();
    CHECK(cost.draw_calls == 1);
    CHECK(cost.instances == 3);
    CHECK(studio.shows(-1, 0, {255, 0, 0}));
    CHECK(studio.shows(0, 1.4F, {188, 188, 0}));
    CHECK(studio.shows(1, 0, {0, 188, 0}));
    CHECK(studio.shows(-1, 0.3F, {0, 0, 0}));
    CHECK(studio.pixel(1, 0.3F).g > 100);
}

TEST_CASE("additive particles add up, and others cover what is farther, in any order") {
    for (const bool additive : {false, true}) {
        Studio studio;
        add_particles(studio, {.colors = {red, green}, .additive = additive},
                      {{.position = {0, 0, 1}, .age = 0},
                       {.position = {0, 0, 0}, .age = 0.9999F},
                       {.position = {1, 1, 0}, .age = 0}});
        add_particles(studio, {.colors = {{0, 0, 1}}}, {{.position = {1, 1, -5}}});
        CHECK(studio.draw().draw_calls == 2);
        CHECK(studio.shows(0, 0, {255, additive ? 255 : 0, 0}));
        CHECK(studio.shows(1, 1, {255, 0, additive ? 255 : 0}));
    }
}

TEST_CASE("a particle is hidden behind a surface, and a soft one fades as it nears it") {
    for (const float softness : {0.0F, 1.0F}) {
        Studio studio;
        studio.add(Primitive::box, unlit, {at({0, 0, -0.5F}, {0, 0, 0, 1}, {9, 9, 1})});
        add_particles(
            studio, {.softness = softness},
            {{.position = {-1, 0, -0.2F}}, {.position = {0, 0, 0.5F}}, {.position = {1, 0, 2}}});
        studio.draw();
        CHECK(studio.shows(-1, 0, {0, 0, 0}));
        CHECK(studio.shows(0, 0, glm::ivec3{softness > 0 ? 188 : 255}));
        CHECK(studio.shows(1, 0, glm::ivec3{255}));
    }
}

TEST_CASE("a flip-book is played row by row, and a frame is upright") {
    // Four frames of 1 by 2 pixels: red, green, blue and white, each over black.
    const TextureData book{
        2, 4, {255, 0, 0,   255, 0,   255, 0,   255, 0, 0, 0, 255, 0, 0, 0, 255,
               0,   0, 255, 255, 255, 255, 255, 255, 0, 0, 0, 255, 0, 0, 0, 255}};
    Studio studio;
    add_particles(studio, {.texture = std::make_shared<TextureData>(book), .frames = {2, 2}},
                  {{.position = {-1.5F, 0, 0}, .age = 0.1F},
                   {.position = {-0.5F, 0, 0}, .age = 0.3F},
                   {.position = {0.5F, 0, 0}, .age = 0.6F},
                   {.position = {1.5F, 0, 0}, .age = 0.9999F}});
    studio.draw();
    CHECK(studio.shows(-1.5F, 0.4F, {255, 0, 0}));
    CHECK(studio.shows(-0.5F, 0.4F, {0, 255, 0}));
    CHECK(studio.shows(0.5F, 0.4F, {0, 0, 255}));
    CHECK(studio.shows(1.5F, 0.4F, {255, 255, 255}));
    CHECK(studio.shows(1.5F, -0.4F, {0, 0, 0}));
}

TEST_CASE("the GPU puts a particle where the draw list says, and uploads it once") {
    for (const float drag : {0.0F, 0.01F, 3.0F}) {
        Studio studio;
        studio.list.seconds = 1'000'000.75;
        const auto ring = std::make_shared<std::vector<DrawParticle>>(3);
        const glm::mat4 turned =
            glm::rotate(glm::translate(glm::mat4{1}, {1, 0, 0}), 2.0F, {0, 0, 1});
        studio.list.particles.push_back(
            {{.sizes = {0.25F}, .additive = true}, {{turned}, {.visible = false}}, ring});
        DrawParticles& kind = studio.list.particles[0];
        for (int number = 0; number < 5; ++number) {
            const auto place = static_cast<float>(number);
            ring->at(kind.end++ % 3) = {.position = {0.2F * place, 0, 0},
                                        .velocity = {1, 0.3F * place, 0},
                                        .ageing = 0.5F,
                                        .gravity = {-1, -2, 0},
                                        .drag = drag,
                                        .born = {999'999, 0.8F},
                                        .emitter = number == 3 ? 1.0F : 0.0F,
                                        .local = number % 2 == 0 ? 1.0F : 0.0F};
            kind.first = kind.end - 1;
            const DrawCost cost = studio.draw();
            const glm::vec3 at = state_of(kind, kind.first, studio.list.seconds).position;
            CHECK((studio.pixel(at.x, at.y).r > 240) == (number != 3));
            CHECK(cost.uploaded_bytes == (number == 0 ? 3 : 1) * sizeof(DrawParticle) + 128);
        }
        studio.list.seconds += 1.1;
        studio.draw();
        CHECK(std::ranges::count(studio.picture.pixels, studio.picture.pixels[0]) == 128 * 128);
    }
}

TEST_CASE("a stretched particle is long the way that it moves") {
    Studio studio;
    add_particles(studio, {.sizes = {0.3F}, .stretch = 0.5F}, {{.velocity = {4, 4, 9}}});
    studio.draw();
    CHECK(studio.pixel(0.6F, 0.6F).r > 150);
    CHECK(studio.shows(0.3F, -0.3F, {0, 0, 0}));
}

}  // namespace
}  // namespace troupe::test

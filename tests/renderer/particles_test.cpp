#include "studio.hpp"

namespace troupe::test {
namespace {

void add_particles(Studio& studio, ParticleLook look, std::vector<DrawParticle> particles) {
    studio.list.particles.push_back(
        {std::move(look), std::make_shared<const std::vector<DrawParticle>>(std::move(particles))});
}

TEST_CASE("a particle's colour, opacity and size follow its age") {
    Studio studio;
    add_particles(studio,
                  {.colors = {red, green}, .opacities = {1, 1, 1, 1, 0.5F}, .sizes = {0.5F, 1.5F}},
                  {{.position = {-1, 0, 0}, .age = 0},
                   {.position = {1, 0, 0}, .age = 1},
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
                       {.position = {0, 0, 0}, .age = 1},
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
                   {.position = {1.5F, 0, 0}, .age = 1}});
    studio.draw();
    CHECK(studio.shows(-1.5F, 0.4F, {255, 0, 0}));
    CHECK(studio.shows(-0.5F, 0.4F, {0, 255, 0}));
    CHECK(studio.shows(0.5F, 0.4F, {0, 0, 255}));
    CHECK(studio.shows(1.5F, 0.4F, {255, 255, 255}));
    CHECK(studio.shows(1.5F, -0.4F, {0, 0, 0}));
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

// Outlines, and a rig's fade and vignette.

#include "studio.hpp"

namespace troupe::test {

TEST_CASE("an outline runs just outside the chosen instances, and faintly where it is hidden") {
    Studio studio;
    std::vector<DrawInstance> boxes{at({-1, 0, 0}), at({1, 0, 0}),
                                    at({-1, 0.5F, 8}, {0, 0, 0, 1}, glm::vec3{0.4F})};
    SUBCASE("in a small batch") {}
    SUBCASE("in a batch that the GPU culls") {
        boxes.resize(2000, at({50, 0, 0}));
    }
    studio.add(Primitive::box, unlit, boxes);
    studio.list.outlines = {{{1, 0, 0}, {{0, 0}, {0, 9999}, {7, 0}}}};
    studio.draw();
    CHECK(studio.shows(-1.52F, 0, {255, 0, 0}));
    CHECK(studio.shows(-1, -0.52F, {255, 0, 0}));
    CHECK(studio.shows(-1.45F, 0, {255, 255, 255}));
    CHECK(studio.shows(-1.7F, 0, {0, 0, 0}));
    CHECK(studio.shows(1.52F, 0, {0, 0, 0}));
    CHECK(studio.shows(1, 0, {255, 255, 255}));
    CHECK(studio.shows(-1, 0.52F, {137, 0, 0}));
}

TEST_CASE("a fade and a vignette darken the head's view, and no other camera's") {
    Studio studio;
    studio.view.projection = glm::perspective(glm::radians(110.0F), 1.0F, 0.1F, 100.0F);
    studio.list.background = glm::vec3{1};
    studio.list.rig = {.head = {.pose = studio.view.pose}, .vignette = 0.6F};
    studio.draw();
    CHECK(studio.shows(0, 0, {255, 255, 255}));
    CHECK(studio.shows(1.9F, 0, {0, 0, 0}));
    studio.list.rig->fade = 0.5F;
    studio.draw();
    CHECK(studio.shows(0, 0, {137, 137, 137}));
    studio.list.rig->head.pose = glm::mat4{1};
    studio.draw();
    CHECK(studio.shows(1.9F, 0, {255, 255, 255}));
}

}  // namespace troupe::test

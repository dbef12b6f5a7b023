// Levels of detail, large batches, and meshes that are not plain triangles. These tests run both
// with OpenGL 4.1, where the CPU culls, and with 4.3, where the GPU does.

#include "studio.hpp"

namespace troupe::test {
namespace {

/// A card with three levels, which are red, green and blue, and are off by 0, 0.01 and 0.1.
std::shared_ptr<ModelData> telltale() {
    auto model = std::make_shared<ModelData>();
    model->meshes.resize(1);
    model->materials.resize(1);
    MeshData& mesh = model->meshes[0];
    for (const glm::vec4 color : {red, green, glm::vec4{0, 0, 1, 1}}) {
        for (const glm::vec2 corner : {glm::vec2{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}) {
            mesh.vertices.push_back({.position = {corner / 2.0F, 0}, .color = color});
        }
    }
    mesh.indices = {0, 1, 2, 0, 2, 3};
    mesh.levels = {{{4, 5, 6, 4, 6, 7}, 0.01F}, {{8, 9, 10, 8, 10, 11}, 0.1F}};
    return model;
}

/// Enough instances out of sight that the batch is left to the GPU, if that can cull.
std::vector<DrawInstance> among_thousands(const std::vector<DrawInstance>& instances) {
    std::vector<DrawInstance> all;
    for (const DrawInstance& instance : instances) {
        all.insert(all.end(), 1100, at({0, 0, 500}));
        all.push_back(instance);
    }
    return all;
}

TEST_CASE_FIXTURE(Studio, "an instance gets the coarsest level that is off by less than a pixel") {
    // A pixel is a 64th of the distance wide.
    view.pose = glm::mat4{1};
    view.projection = glm::perspective(glm::radians(90.0F), 1.0F, 0.1F, 100.0F);
    std::vector instances{at({-0.3F, 0, -0.5F}, white, {0.1F, 0.1F, 1}), at({0, 0, -3}),
                          at({5, 0, -8}), at({0, 10, -20}, white, glm::vec3{5})};
    SUBCASE("alone") {}
    SUBCASE("among thousands") {
        instances = among_thousands(instances);
    }
    list.batches = {{.model = telltale(), .state = unlit, .instances = instances}};
    draw();
    CHECK(shows(-1.2F, 0, {255, 0, 0}));
    CHECK(shows(0, 0, {0, 255, 0}));
    CHECK(shows(1.25F, 0, {0, 0, 255}));
    CHECK(shows(0, 1, {0, 255, 0}));
    list.detail_error = 0;
    draw();
    CHECK(shows(1.25F, 0, {255, 0, 0}));
}

TEST_CASE_FIXTURE(Studio,
                  "without perspective the level depends on the scale, also that of joints") {
    const auto model = telltale();
    model->meshes[0].influences.resize(12);
    list.batches = {{.model = model,
                     .state = unlit,
                     .instances = {at({-1, 0, 0}), at({1, 0, -50})},
                     .joints = {at({0, 0, 0}, white, glm::vec3{0.3F}).world, at({0, 0, 0}).world}}};
    CHECK(draw().draw_calls == 2);
    CHECK(shows(-1, 0, {0, 0, 255}));
    CHECK(shows(1, 0, {0, 255, 0}));
    SUBCASE("blended instances all take the finest that one needs") {
        list.batches[0].state = glass;
        draw();
        CHECK(shows(-1, 0, {0, 255, 0}));
    }
    SUBCASE("a mesh that a shader moves keeps all its triangles") {
        list.batches[0].material = std::make_shared<DrawMaterial>(
            DrawMaterial{.vertex_shader = std::make_shared<DrawShader>(
                             DrawShader{"a.glsl", "void move(inout Vertex v) {}"})});
        draw();
        CHECK(shows(-1, 0, {255, 0, 0}));
    }
}

TEST_CASE_FIXTURE(Studio,
                  "a large batch looks as its instances do in small batches, shadows and all") {
    list.lights = {{.direction = glm::normalize(glm::vec3{1, 1, -2}), .shadows = true}};
    add(Primitive::box, {}, {at({0, 0, -1}, white, {14, 14, 1})});
    std::vector<DrawInstance> field;
    for (int index = 0; index < 3001; ++index) {
        const glm::vec3 place{(index % 60) - 30, (index / 60) - 25, 0};
        // Neighbours overlap in one plane, so the picture also depends on their order.
        field.push_back(at(place * 0.2F, index % 3 == 0 ? red : green, {0.3F, 0.1F, 0.1F}));
    }
    const auto picture_in_batches_of = [&](std::ptrdiff_t size) {
        list.batches.resize(1);
        for (std::ptrdiff_t first = 0; first < std::ssize(field); first += size) {
            add(Primitive::box, {},
                {field.begin() + first, field.begin() + std::min(first + size, std::ssize(field))});
        }
        draw();
        return picture.pixels;
    };
    for (const float x : {0.0F, 5.0F}) {
        view.pose[3].x = x;
        const std::vector<glm::u8vec4> expected = picture_in_batches_of(200);
        CHECK(picture_in_batches_of(3001) == expected);
        CHECK(std::ranges::count_if(expected, [](glm::u8vec4 each) { return each.g < 30; }) > 1000);
    }
}

TEST_CASE_FIXTURE(Studio,
                  "the GPU culls a large batch if it can, and so needs no list of instances") {
    add(Primitive::box, unlit, among_thousands({at({-1, 0, 0}, red), at({3, 0, 0}, green)}));
    DrawBatch& batch = list.batches[0];
    batch.revision = 1;
    draw();
    view.pose[3].x = 2;
    const bool gpu_culls = GLAD_GL_VERSION_4_3 != 0;
    CHECK((draw().uploaded_bytes == 0) == gpu_culls);
    CHECK(shows(1, 0, {0, 255, 0}));

    batch.instances[5] = at({2, 1, 0}, red);
    batch.previous_revision = std::exchange(batch.revision, 2);
    batch.changed = {5};
    draw();
    CHECK(shows(0, 1, {255, 0, 0}));

    batch.instances.resize(6);
    batch.previous_revision = std::exchange(batch.revision, 3);
    batch.changed = {};
    CHECK(draw().instances == 1);
    CHECK(shows(0, 1, {255, 0, 0}));
    CHECK(shows(1, 0, {0, 0, 0}));
}

TEST_CASE_FIXTURE(Studio, "a mesh of lines or of points is drawn one pixel wide") {
    constexpr float middle = 1.0F / 64;
    auto model = std::make_shared<ModelData>();
    model->meshes.resize(2);
    model->materials.resize(1);
    model->meshes[0] = {.vertices = {{.position = {-1, middle, 0}}, {.position = {1, middle, 0}}},
                        .lines = {0, 1}};
    model->meshes[1] = {
        .vertices = {{.position = {middle, 1 + middle, 0}}, {.position = {1, 1, 0}}},
        .points = {0}};
    list.batches = {
        {.model = model, .state = unlit, .instances = {at({0, 0, 0}, red)}},
        {.model = model, .part = 1, .state = unlit, .instances = {at({0, 0, 0}, green)}}};
    draw();
    CHECK(pixel(0.5F, middle).r > 180);
    CHECK(pixel(middle, 1 + middle).g > 180);
    CHECK(std::ranges::count_if(picture.pixels, [](glm::u8vec4 each) { return each.g > 0; }) == 1);
    CHECK(shows(0.5F, 0.1F, {0, 0, 0}));
}

TEST_CASE_FIXTURE(Studio, "a vertex follows all of its joints, when it has more than four") {
    auto model = std::make_shared<ModelData>(*visuals::primitives());
    MeshData& box = model->meshes[0];
    box.influences.assign(box.vertices.size(), {{0, 0, 0, 0}, glm::vec4{0.125F}});
    box.more_influences = {
        std::vector<Influences>(box.vertices.size(), {{0, 1, 0, 0}, {0, 0.25F, 0, 0}}),
        std::vector<Influences>(box.vertices.size(), {{0, 0, 0, 2}, {0, 0, 0, 0.25F}})};
    list.batches = {{.model = model,
                     .state = unlit,
                     .instances = {at({0, 0, 0}, red)},
                     .joints = {at({0, 0, 0}).world, at({4, 0, 0}).world, at({0, -4, 0}).world}}};
    draw();
    CHECK(shows(1.4F, -1.4F, {255, 0, 0}));
    CHECK(shows(0.6F, -0.6F, {255, 0, 0}));
    CHECK(shows(0.4F, -0.6F, {0, 0, 0}));
}

}  // namespace
}  // namespace troupe::test

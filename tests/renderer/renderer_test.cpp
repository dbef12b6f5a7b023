#include "studio.hpp"

#include <array>

namespace troupe::test {
namespace {

/// A box whose texture is red and green above, blue and a nearly clear white below.
std::shared_ptr<ModelData> textured_box(AlphaMode mode) {
    auto model = std::make_shared<ModelData>(*visuals::primitives());
    TextureData texture{.width = 16, .height = 16, .pixels = {}};
    const std::array<glm::u8vec4, 4> quarters{
        {{188, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 51}}};
    for (int pixel = 0; pixel < 256; ++pixel) {
        const glm::u8vec4 color = quarters.at(pixel / 128 * 2 + pixel % 16 / 8);
        texture.pixels.insert(texture.pixels.end(), {color.r, color.g, color.b, color.a});
    }
    model->textures.push_back(texture);
    model->materials[0].base_color_texture = TextureUse{};
    model->materials[0].alpha_mode = mode;
    return model;
}

TEST_CASE_FIXTURE(Studio, "instances are drawn in their places and colours, in sRGB") {
    list.background = {0, 0, 0.5F};
    add(Primitive::box, unlit, {at({-1, 1, 0}, {0.5F, 0, 0, 1}), at({1, -1, 0}, green)});
    CHECK(draw().draw_calls == 1);
    CHECK(shows(-1, 1, {188, 0, 0}));
    CHECK(shows(1, -1, {0, 255, 0}));
    CHECK(shows(1, 1, {0, 0, 188}));
}

TEST_CASE_FIXTURE(Studio, "the nearer surface wins, whatever the order") {
    add(Primitive::box, unlit, {at({0, 0, 2}, red), at({0, 0, 0}, green, {2, 2, 2})});
    draw();
    CHECK(shows(0, 0, {255, 0, 0}));
    CHECK(shows(0.8F, 0, {0, 255, 0}));
}

TEST_CASE_FIXTURE(Studio, "a sphere is bright towards the light, and ambient away from it") {
    list.lights = {{.direction = {-1, 0, 0}}};
    list.ambient = glm::vec3{0.1F};
    add(Primitive::sphere, {}, {at({0, 0, 0}, red, {3, 3, 3})});
    draw();
    CHECK(pixel(1.3F, 0).r > 240);
    CHECK(shows(-1.3F, 0, {79, 12, 12}));  // Three quarters of it, and a twentieth as a sheen.
}

TEST_CASE_FIXTURE(Studio, "only a list with no lights at all gets the default light") {
    add(Primitive::box, {}, {at({0, 0, 0})});
    draw();
    CHECK(pixel(0, 0).r > 150);
    list.lights = {{.color = glm::vec3{0}}};
    draw();
    CHECK(shows(0, 0, {0, 0, 0}));
}

TEST_CASE_FIXTURE(Studio, "a point light fades with the square of distance, and a spot has a rim") {
    add(Primitive::box, {}, {at({0, 0, -0.5F}, red, {4, 4, 1})});
    list.lights = {{.kind = LightKind::point, .color = {2, 0, 0}, .position = {0, 0, 2}}};
    draw();
    CHECK(shows(0, 0, {194, 0, 0}));  // 2 / 2², times 1 + 0.04 / (4 × 0.6⁴) for GGX.
    CHECK(pixel(1.5F, 0).r > 100);

    list.lights[0].kind = LightKind::spot;
    draw();
    CHECK(shows(0, 0, {194, 0, 0}));
    CHECK(shows(1.5F, 0, {0, 0, 0}));
}

TEST_CASE_FIXTURE(Studio, "of too many lights, the strongest are kept") {
    add(Primitive::box, {}, {at({0, 0, 0})});
    list.lights.assign(100, {.kind = LightKind::point, .position = {0, 0, -50}});
    list.lights.push_back({});
    draw();
    CHECK(pixel(0, 0).r == 255);
}

TEST_CASE_FIXTURE(Studio, "mirrored and flattened meshes are lit like any other") {
    list.lights = {{.color = glm::vec3{0.4F}}};
    add(Primitive::box, {}, {at({0, 0, 0}), at({0, 1.2F, 0}, white, {1, 1, 0})});
    add(Primitive::box, {.mirrored = true}, {at({0, -1.2F, 0}, white, {-1, 1, 1})});
    view.pose[3].z = 90;
    draw();
    CHECK(pixel(0, 0).r > 160);
    CHECK(shows(0, 1.2F, pixel(0, 0)));
    CHECK(shows(0, -1.2F, pixel(0, 0)));
}

TEST_CASE_FIXTURE(Studio, "a texture is upright and sRGB, and its alpha cuts out or blends") {
    const auto show = [&](AlphaMode mode, DrawState state) {
        list.batches = {{.model = textured_box(mode),
                         .state = state,
                         .instances = {at({0, 0, 0}, white, {4, 4, 1})}}};
        draw();
        CHECK(shows(-1, 1, {188, 0, 0}));
        CHECK(shows(1, 1, {0, 255, 0}));
        CHECK(shows(-1, -1, {0, 0, 255}));
    };
    show(AlphaMode::opaque, unlit);
    CHECK(shows(1, -1, {255, 255, 255}));
    show(AlphaMode::mask, {.cutout = 0.1F, .lit = false});
    CHECK(shows(1, -1, {255, 255, 255}));
    show(AlphaMode::opaque, {.cutout = 0.5F, .lit = false});
    CHECK(shows(1, -1, {0, 0, 0}));
    show(AlphaMode::mask, unlit);
    CHECK(shows(1, -1, {0, 0, 0}));
    show(AlphaMode::blend, glass);
    CHECK(shows(1, -1, {124, 124, 124}));
}

TEST_CASE_FIXTURE(Studio, "see-through things blend farthest first, across batches too") {
    add(Primitive::box, glass, {at({0, 0, 4}, {1, 0, 0, 0.5F}), at({0, 0, 0}, {0, 0, 1, 0.5F})});
    add(Primitive::sphere, glass, {at({0, 0, 2}, {0, 1, 0, 0.5F})});
    CHECK(draw().draw_calls == 3);
    CHECK(shows(0, 0, {188, 137, 99}));
    CHECK(picture.pixels[64 * 128 + 64].a == 255);
}

TEST_CASE_FIXTURE(Studio, "draw calls do not grow with instances, even see-through ones") {
    std::vector<DrawInstance> even;
    std::vector<DrawInstance> odd;
    for (int index = 0; index < 2000; ++index) {
        const glm::vec3 place{0, 0, -0.01F * static_cast<float>(index)};
        (index % 2 == 0 ? even : odd).push_back(at(place, white, glm::vec3{0.01F}));
    }
    add(Primitive::box, unlit, even);
    add(Primitive::box, glass, even);
    add(Primitive::plane, glass, odd);
    const DrawCost cost = draw();
    CHECK(cost.instances == 3000);
    CHECK(cost.draw_calls == 3);
}

TEST_CASE_FIXTURE(Studio, "what is outside the view is culled, and what reaches into it is not") {
    add(Primitive::box, unlit,
        {at({3, 0, 0}), at({0, -3, 0}), at({0, 0, 11}), at({0, 0, -95}),
         at({-10, 0, 0}, red, {18, 1, 1})});
    CHECK(draw().instances == 1);
    CHECK(shows(-1.5F, 0, {255, 0, 0}));

    view.pose[3].x = 3;
    draw();
    CHECK(shows(0, 0, {255, 255, 255}));
}

TEST_CASE_FIXTURE(Studio, "a batch is uploaded again only for a new revision") {
    add(Primitive::box, unlit, {at({0, 0, 0}, red)});
    list.batches[0].revision = 1;
    CHECK(draw().uploaded_bytes > 0);
    view.pose[3].x = 0.1F;
    CHECK(draw().uploaded_bytes == 0);

    list.batches[0].instances[0].color = green;
    list.batches[0].revision = 2;
    CHECK(draw().uploaded_bytes == sizeof(DrawInstance));
    CHECK(shows(0, 0, {0, 255, 0}));
}

TEST_CASE_FIXTURE(Studio,
                  "only changed instances are uploaded, even if an earlier batch has gone") {
    add(Primitive::sphere, unlit, {at({1, 1, 0})});
    add(Primitive::box, unlit, std::vector(9, at({-1, 0, 0}, red)));
    list.batches[0].revision = 1;
    list.batches[1].revision = 2;
    draw();
    list.batches.erase(list.batches.begin());
    DrawBatch& batch = list.batches[0];
    batch.instances[4] = at({1, 0, 0}, green);
    batch.previous_revision = std::exchange(batch.revision, 3);
    batch.changed = {4};
    CHECK(draw().uploaded_bytes == sizeof(DrawInstance));
    CHECK(shows(1, 0, {0, 255, 0}));
    CHECK(shows(-1, 0, {255, 0, 0}));
}

TEST_CASE_FIXTURE(Studio, "each instance of a batch has its own morph weights and joints") {
    auto model = std::make_shared<ModelData>(*visuals::primitives());
    MeshData& box = model->meshes[0];
    box.morph_targets = {{.positions = std::vector(box.vertices.size(), glm::vec3{0, 1.5F, 0})}};
    box.influences.assign(box.vertices.size(), {{0, 1, 999, 0}, {0.5F, 0.5F, 0, 0}});
    // Neither would be in the view without its joints.
    list.batches = {{.model = model,
                     .state = unlit,
                     .instances = {at({-9, 0, 0}, red), at({9, 0, 0}, green)},
                     .morph_weights = {1, -1},
                     .joints = {at({6, 0, 0}).world, at({10, 0, 0}).world, at({-8, 0, 0}).world,
                                at({-8, 0, 0}).world}}};
    CHECK(draw().draw_calls == 1);
    CHECK(shows(-1, 1.5F, {255, 0, 0}));
    CHECK(shows(1, -1.5F, {0, 255, 0}));
    CHECK(shows(-1, 0, {0, 0, 0}));
}

TEST_CASE_FIXTURE(Studio, "a line shows on a surface, and is hidden behind one") {
    constexpr float row = 1.0F / 64;
    add(Primitive::box, unlit, {at({-1, 0, -0.5F}, green), at({1, 0, 2}, green)});
    list.lines = {{{-2, row, 0}, {2, row, 0}, red}};
    draw();
    CHECK(pixel(-1, row).r > 180);
    CHECK(shows(1, row, {0, 255, 0}));
}

TEST_CASE_FIXTURE(Studio, "the tests hear the driver's debug output") {
    glEnable(GL_TRIANGLES);
    CHECK(glGetError() == GL_INVALID_ENUM);
    CHECK(watch.heard != "");
}

}  // namespace
TEST_CASE_FIXTURE(Studio, "culling on several threads draws what one thread draws") {
    std::vector<DrawInstance> field;
    for (int index = 0; index < 9000; ++index) {
        const glm::vec3 place{index % 100, index / 100, 0};
        field.push_back(at((place - 45.0F) * 0.1F, index % 3 == 0 ? red : green, glm::vec3{0.06F}));
    }
    add(Primitive::box, unlit, field);
    list.batches[0].morph_weights.resize(field.size());  // The GPU never culls a bent batch.
    const DrawCost alone = draw();
    const Picture expected = picture;
    CHECK(alone.instances > 1000);
    CHECK(alone.instances < 3000);
    list.threads = 4;
    CHECK(draw().instances == alone.instances);
    CHECK(picture.pixels == expected.pixels);
}

}  // namespace troupe::test

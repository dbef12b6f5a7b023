#include "swatch.hpp"

namespace troupe::test {
namespace {

std::shared_ptr<DrawShader> shader_of(const char* file, const char* source) {
    return std::make_shared<DrawShader>(DrawShader{file, source});
}

TEST_CASE_FIXTURE(Swatch,
                  "ambient occlusion darkens the ambient light in a corner, and nothing else") {
    list.ambient = glm::vec3{0.5F};
    add(Primitive::box, {}, {at({0, 0, 0.5F}, white, {1, 1, 0.6F})});
    draw();
    const glm::ivec3 open = pixel(0.56F, 0);
    list.effects.ambient_occlusion = 1;
    draw();
    CHECK(pixel(0.56F, 0).r < open.r - 20);
    CHECK(pixel(0, -0.56F).r < open.r - 20);
    CHECK(shows(1.3F, 0, open));
    CHECK(shows(0.46F, 0, open));
    CHECK(shows(1.99F, 1.99F, open));

    list.ambient = glm::vec3{0};
    lit_from({0, 0, 1});
    CHECK(shows(0.56F, 0, pixel(1.5F, 0)));
}

TEST_CASE_FIXTURE(Swatch, "a thing far in front of a wall leaves no dark halo on it") {
    list.ambient = glm::vec3{0.5F};
    list.effects.ambient_occlusion = 1;
    add(Primitive::box, {}, {at({0, 0, 4})});
    draw();
    CHECK(shows(0.56F, 0, pixel(1.5F, 0)));
}

TEST_CASE_FIXTURE(Swatch, "light above the threshold glows, and the brighter the more") {
    list.batches[0].instances = {at({0, 0, 0}, white, glm::vec3{0.5F})};
    list.tone_mapping = ToneMapping::neutral;
    data.emissive = {8, 0, 0};
    draw();
    CHECK(shows(0.5F, 0, {0, 0, 0}));
    list.effects.bloom = 1;
    draw();
    const int glow = pixel(0.5F, 0).r;
    CHECK(glow > 100);
    CHECK(pixel(0.5F, 0).g == 0);
    CHECK(pixel(1, 0).r < glow - 30);
    CHECK(std::abs(pixel(-0.51F, 0).r - glow) <= 3);
    data.emissive = {2, 0, 0};
    draw();
    CHECK(pixel(0.5F, 0).r < glow - 40);
    list.effects.bloom_threshold = 2;
    draw();
    CHECK(shows(0.5F, 0, {0, 0, 0}));
}

TEST_CASE_FIXTURE(
    Swatch, "what is hidden does not glow, and bloom leaves a dim picture and its depths alone") {
    data.emissive = glm::vec3{8};
    list.background = {0, 0, 0.5F};
    list.batches[0].instances = {at({-1, 0, 0}), at({1, 0, 0})};
    add(Primitive::box, unlit, {at({-1, 0, 2}, green, glm::vec3{1.2F})});
    list.gauges.push_back({.sign = {.world = at({1, 0, 2}).world}, .size = glm::vec2{1.2F}});
    list.gauges.push_back(
        {.sign = {.screen = glm::vec2{0.5F, 0.1F}, .color = red}, .size = glm::vec2{0.1F}});
    const auto depth = [] {
        float value = 0;
        glReadPixels(32, 64, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &value);
        return value;
    };
    Offscreen plain{{.size = {128, 128}, .samples = 1}};
    Renderer other;
    view.framebuffer = plain.framebuffer();
    other.draw(list, view);
    const Picture before = plain.read();
    const float depth_before = depth();
    list.effects.bloom = 1;
    Renderer{}.draw({}, view);
    other.draw(list, view);
    CHECK(plain.read().pixels == before.pixels);
    CHECK(depth() == depth_before);
    CHECK(depth() < 0.1F);
}

/// The swatch shows the picture of a camera that looks at a red box above a green one, far away.
struct Monitor : Swatch {
    Monitor() {
        list.batches[0].state = unlit;
        data.base_color_texture = map({0, 0, 255, 255});
        material->camera = 7;
        add(Primitive::box, unlit,
            {at({99, 1, -5}, red, {2, 2, 1}), at({101, -1, -5}, green, {2, 2, 1})});
        list.texture_cameras = {
            {7, {.pose = at({100, 0, 0}).world, .orthographic_height = 4}, {32, 32}}};
    }
};

TEST_CASE_FIXTURE(Monitor,
                  "a material shows a camera's picture upright, without what is on screen") {
    list.gauges.push_back({.sign = {.screen = glm::vec2{0.5F}}, .size = glm::vec2{0.1F}});
    list.batches[0].instances[0].world[3].x = 0.5F;
    draw();
    CHECK(shows(-1, 1, {255, 0, 0}));
    CHECK(shows(1.5F, -1, {0, 255, 0}));
    CHECK(shows(0.6F, 0.1F, {0, 0, 0}));
    CHECK(shows(0, 0, {255, 255, 255}));
}

TEST_CASE_FIXTURE(Monitor, "a camera draws only while it is live and its picture may be seen") {
    list.texture_cameras[0].live = false;  // It draws once all the same.
    CHECK(draw().draw_calls == 2);
    list.batches[1].instances[0].color = white;
    CHECK(draw().draw_calls == 1);
    CHECK(shows(-1, 1, {255, 0, 0}));
    list.texture_cameras[0].live = true;
    list.texture_cameras[0].size = {64, 64};
    draw();
    CHECK(shows(-1, 1, {255, 255, 255}));
    view.pose[3].x = 20;
    CHECK(draw().draw_calls == 0);
    view.pose[3].x = 0;
    list.texture_cameras.clear();
    draw();
    CHECK(shows(-1, 1, {0, 0, 255}));
}

TEST_CASE_FIXTURE(Monitor, "a picture that only another camera sees is that of this frame") {
    add(Primitive::box, unlit, {at({200, 0, -5}, white, {4, 4, 1})});
    list.batches.back().material = std::make_shared<DrawMaterial>(DrawMaterial{
        .data = {.base_color_texture = TextureUse{}}, .textures = material->textures, .camera = 7});
    material->camera = 8;
    list.texture_cameras.insert(
        list.texture_cameras.begin(),
        {8, {.pose = at({200, 0, 0}).world, .orthographic_height = 4}, {32, 32}});
    draw();
    CHECK(shows(-1, 1, {255, 0, 0}));
    list.batches[1].instances[0].color = white;
    draw();
    CHECK(shows(-1, 1, {255, 255, 255}));
    view.pose[3].x = 20;
    CHECK(draw().draw_calls == 0);
}

TEST_CASE_FIXTURE(Monitor, "a camera that sees its own picture sees that of the frame before") {
    list.background = {1, 0, 0};
    list.texture_cameras[0].camera = {.pose = view.pose, .orthographic_height = 8};
    draw();
    CHECK(shows(0.7F, 0, {0, 0, 255}));
    draw();
    CHECK(shows(0.7F, 0, {255, 0, 0}));
    CHECK(shows(0, 0, {0, 0, 255}));
}

TEST_CASE_FIXTURE(Swatch,
                  "a user's shader moves a mesh and its shadow, with time, even into view") {
    list.lights = {{.direction = glm::normalize(glm::vec3{1, 0, -2}), .shadows = true}};
    list.batches[0].instances = {at({-1, -20, 2}, white, {0.8F, 0.8F, 0.01F})};
    add(Primitive::box, {}, {at({0, 0, -0.5F}, white, {4, 4, 1})});
    list.batches[0].revision = 1;
    list.batches[1].revision = 2;
    material->vertex_shader = shader_of("lift.glsl", R"(
        uniform float speed;
        void move(inout Vertex vertex) {
            vertex.position.y += speed * vertex.seconds - vertex.origin.y;
            vertex.color = vec4(0.0, vertex.local.x < 9.0, 0.0, 1.0);
        })");
    material->shader = shader_of("blue.glsl", R"(
        uniform float speed;
        void shade(inout Surface surface) { surface.emissive.b = dFdx(speed) + speed * 2.0; })");
    material->uniforms = {{"speed", glm::vec4{0.5F}}};
    draw();
    CHECK(pixel(-1, 0).g > 200);
    CHECK(pixel(-1, 0).r < 80);
    CHECK(pixel(-1, 0).b == 255);
    CHECK(pixel(0, 0).r < 20);
    list.seconds = 2;
    draw();
    CHECK(pixel(0, 0).r > 200);
    CHECK(pixel(0, 1).r < 20);
    material->vertex_reach = 3;
    CHECK(draw().instances == 1);
    CHECK(renderer.take_faults().empty());
}

TEST_CASE_FIXTURE(Swatch, "of two shaders, the faulty one is named, with its line") {
    material->vertex_shader = shader_of("lift.glsl", "void move(inout Vertex v) {}");
    material->shader = shader_of("glow.glsl", "void shade(inout Surface s) {}");
    std::string place;
    SUBCASE("the vertex shader") {
        material->vertex_shader = shader_of("lift.glsl", "void move(inout Vertex v) {\nv.up = 1;}");
        place = "lift.glsl:2: ";
    }
    SUBCASE("the surface shader") {
        material->shader = shader_of("glow.glsl", "void shade(inout Surface s) {\n\ns.up = 1;}");
        place = "glow.glsl:3: ";
    }
    list.lights = {{.color = glm::vec3{1e-4F}, .shadows = true}};
    renderer.draw(list, view);
    const std::vector<std::string> faults = renderer.take_faults();
    REQUIRE(faults.size() == 1);
    CHECK(faults[0].starts_with(place));
    watch.heard.clear();
    draw();
    CHECK(shows(0, 0, {255, 0, 255}));
}

}  // namespace
}  // namespace troupe::test

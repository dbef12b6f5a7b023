#include "shapes.hpp"

#include <troupe/behaviours/model.hpp>
#include <troupe/scene/save.hpp>

namespace troupe::test {
namespace {

/// Two square tops, 1 m across, which their nodes put at x = -2, y = 1 and at x = 2, y = 2.
constexpr const char* tops =
    R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 1]}],
  "nodes": [{"name": "low", "mesh": 0, "translation": [-2, 1, 0]},
            {"name": "arm", "translation": [2, 1, 0], "children": [2]},
            {"name": "high", "mesh": 0, "translation": [0, 1, 0]}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3",
                 "min": [-0.5, 0, -0.5], "max": [0.5, 0, 0.5]}],
  "bufferViews": [{"buffer": 0, "byteLength": 48}],
  "buffers": [{"byteLength": 48, "uri":
    "data:application/octet-stream;base64,AAAAvwAAAAAAAAC/AAAAvwAAAAAAAAA/AAAAPwAAAAAAAAC/AAAAPwAAAAAAAAA/"}]})";

struct Showroom : Bench {
    explicit Showroom(const std::string& behaviours) {
        write("tops.gltf", tops);
        load(floor_actor + R"({"name": "it", "behaviours": [)" + behaviours + "]}");
    }

    /// Of the first shape below each of the two tops and the gap between them.
    glm::vec3 heights() {
        const auto over = [this](float x) {
            return world.subsystem<Physics>().cast({{x, 9, 0}, {0, -1, 0}, 20})->point.y;
        };
        return {over(-2), over(0), over(2)};
    }
    void reload() {
        save_game(world, path() / "slot");
        load_game(world, path() / "slot");
    }
};

}  // namespace

TEST_CASE("`collide` gives each of a model's meshes a shape, until it is taken back") {
    for (const std::string kind : {"hull", "mesh"}) {
        Showroom room{R"({"type": "Model", "file": "tops.gltf", "collide": ")" + kind + R"("})"};
        CHECK(within(0.002F, room.heights(), {1, 0, 2}));
        room.at("/it/arm").set("position", glm::vec3{2, 3, 0});
        room.reload();
        CHECK(within(0.002F, room.heights(), {1, 0, 4}));
        room.at("/it").set("Model.collide", "none");
        CHECK(within(0.002F, room.heights(), {0, 0, 0}));
        room.at("/it").set("Model.collide", kind);
        room.at("/it").send(Set{"Model.file", AssetPath{room.path() / "cube.obj"}});
        room.steps(1);
        CHECK(within(0.002F, room.heights(), {0, 0.5F, 0}));
        CHECK(room.log == "");
    }
}

TEST_CASE("a body beside a model that collides is made of its meshes alone") {
    for (const std::string order : {R"("Body", MODEL)", R"(MODEL, "Body")"}) {
        std::string behaviours = order;
        behaviours.replace(order.find("MODEL"), 5,
                           R"({"type": "Model", "file": "cube.obj", "collide": "hull"})");
        Showroom room{behaviours};
        room.at("/it").children().front().set("scale", 0.2F);
        room.at("/it").set("position", glm::vec3{0, 1, 0});
        room.steps(90);
        CHECK(within(0.001F, room.position("/it"), {0, 0.1F, 0}));
    }
}

TEST_CASE("a body beside a model that names no shape has the model's, and not a box of 1 m") {
    Showroom room{R"("Body", {"type": "Model", "file": "tops.gltf"})"};
    const glm::vec3 of_hull{1.125F, 1.625F, 2};
    CHECK(within(0.002F, room.heights(), of_hull));
    room.reload();
    CHECK(within(0.002F, room.heights(), of_hull));

    Showroom sized{R"("Body", {"type": "Shape", "size": [1, 3, 1]},
                      {"type": "Model", "file": "tops.gltf"})"};
    CHECK(within(0.002F, sized.heights(), {0, 1.5F, 0}));
}

TEST_CASE("a hull or a mesh beside a model is the whole model, as its file has it") {
    Showroom room{R"({"type": "Shape", "kind": "mesh"}, {"type": "Model", "file": "tops.gltf"})"};
    CHECK(within(0.002F, room.heights(), {1, 0, 2}));
    room.at("/it/arm").set("position", glm::vec3{2, 3, 0});
    room.reload();
    CHECK(within(0.002F, room.heights(), {1, 0, 2}));
    room.at("/it").set("Shape.kind", "hull");
    CHECK(within(0.002F, room.heights(), {1.125F, 1.625F, 2}));
    room.at("/it").get<Model>()->set_file({room.path() / "cube.obj"});
    CHECK(within(0.002F, room.heights(), {0, 0.5F, 0}));
}

TEST_CASE("a shape keeps the mesh that it took from its visual, through a save too") {
    Showroom room{R"({"type": "Visual", "mesh": "capsule"}, {"type": "Shape", "kind": "hull"})"};
    room.at("/it").set("Visual.mesh", "box");
    room.reload();
    CHECK(within(0.002F, room.heights(), {0, 1, 0}));
}

TEST_CASE("`collide` is an error in a world without physics") {
    ScratchFolder folder;
    const std::string file = folder.write("tops.gltf", tops);
    Play play{R"({"actors": [{"name": "it", "behaviours": [{"type": "Model", "file": ")" + file +
              R"("}]}]})"};
    CHECK_THROWS_WITH(play.at("/it").set("Model.collide", "mesh"), doctest::Contains("Shape"));
    CHECK(play.at("/it").get<Model>()->collide() == ModelShapes::none);
}

}  // namespace troupe::test

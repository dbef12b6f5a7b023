#include "view/survey.hpp"
#include "viewed.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/visuals/visuals.hpp>

namespace troupe::test {
namespace {

using namespace editor;

TEST_CASE("a pixel's sight goes through the points that are seen there") {
    for (const float height : {0.0F, 8.0F}) {
        Lens lens{OrbitCamera{}.camera(), {800, 500}};
        lens.camera.orthographic_height = height;
        const glm::vec3 point{1, 2, -3};
        const glm::vec4 clip =
            lens.camera.projection(1.6F) * glm::inverse(lens.camera.pose) * glm::vec4{point, 1};
        const glm::vec2 drawn = (glm::vec2{clip.x, -clip.y} / clip.w + 1.0F) * lens.size / 2.0F;
        CHECK(glm::distance(*lens.pixel(point), drawn) < 0.01F);
        const ViewRay ray = lens.ray(drawn);
        CHECK(close_to(glm::normalize(point - ray.origin), ray.direction));
        CHECK_FALSE(lens.pixel(glm::vec3{lens.camera.pose[3]} * 2.0F));
    }
}

TEST_CASE("the camera frames an actor, and looks around without moving") {
    Viewed viewed{R"({"actors": [{"position": [50, 0, 0], "children": [
        {"scale": [4, 2, 1], "behaviours": ["Visual"]}]}]})"};
    const Box box =
        bounds_of(viewed.session.world(), viewed.list(), viewed.session.world().roots());
    CHECK(close_to(box.min, {48, -1, -0.5F}));
    OrbitCamera camera;
    camera.frame(box, 0.5F);
    const Lens lens{camera.camera(), {300, 600}};
    for (const glm::vec3 corner : {box.min, box.max}) {
        CHECK(glm::clamp(*lens.pixel(corner), glm::vec2{0}, lens.size) == *lens.pixel(corner));
    }
    CHECK(glm::distance(*lens.pixel(box.min), *lens.pixel(box.max)) > 100);
    camera.look_around({200, 50});
    CHECK(close_to(camera.camera().pose[3], lens.camera.pose[3]));
    OrbitCamera other;
    other.adopt(camera.camera());
    CHECK(close_to(other.camera().pose[2], camera.camera().pose[2]));
    CHECK(close_to(other.camera().pose[3], camera.camera().pose[3]));
}

TEST_CASE("picking goes by triangles, and past what is hidden or seen from behind") {
    Viewed viewed{R"({"actors": [
        {"name": "ball", "behaviours": [{"type": "Visual", "mesh": "sphere"}]},
        {"name": "wall", "position": [0, 0, -3], "scale": [-4, 4, 1], "behaviours": ["Visual"]},
        {"name": "ghost", "position": [0, 0, 2], "visible": false, "behaviours": ["Visual"]}]})"};
    CHECK(viewed.picked({0, 0, 9}) == "/ball");
    CHECK(viewed.picked({0.45F, 0.45F, 9}) == "/wall");
    CHECK(viewed.picked({0, 0, 0}) == "/wall");
    CHECK(viewed.picked({0, 0, -3}, {0, 0, 1}) == "/ball");
    CHECK(viewed.picked({3, 0, 9}).empty());
    viewed.session.edit([](Document& document) { document.actors().remove_actors({"/ball"}); });
    viewed.set("/wall", "position", glm::vec3{3, 0, 0});
    CHECK(viewed.picked({3, 0, 9}) == "/wall");
    CHECK(viewed.picked({0, 0, 9}).empty());
}

TEST_CASE("a line or a point is picked from close by") {
    Viewed viewed{R"({"actors": [{"name": "wire", "behaviours": ["Visual"]}]})"};
    const auto picks = [&](const MeshData& mesh, glm::vec3 from) {
        DrawList list = viewed.list();
        list.batches.at(0).model = std::make_shared<ModelData>(ModelData{{}, {}, {mesh}, {{}}, {}});
        list.batches.at(0).part = 0;
        return pick(viewed.session.world(), list, {from}).actor.alive();
    };
    const std::vector<Vertex> ends{{.position = {0, 0, 0}}, {.position = {2, 0, 0}}};
    const MeshData line{.vertices = ends, .lines = {0, 1}};
    const MeshData dots{.vertices = ends, .points = {0, 1}};
    CHECK(picks(line, {1, 0.03F, 9}));
    CHECK_FALSE(picks(line, {1, 0.1F, 9}));
    CHECK_FALSE(picks(line, {2.1F, 0, 9}));
    CHECK_FALSE(picks(line, {1, 0, -9}));
    CHECK(picks(dots, {2.03F, 0, 9}));
    CHECK_FALSE(picks(dots, {1, 0, 9}));
}

TEST_CASE("a click selects an instance, and the next one its part") {
    Viewed viewed{
        R"({"prefabs": {"fan": {"children": [{"name": "blade", "behaviours": ["Visual"]}]}},
        "actors": [{"name": "a", "prefab": "fan"}, {"name": "b", "prefab": "fan"}]})"};
    const auto clicked = [&](const std::string& selected) {
        const Session& session = viewed.session;
        return chosen_by_click(session.scene(), session.actor_at("/a/blade"),
                               session.actor_at(selected))
            .path();
    };
    CHECK(clicked("") == "/a");
    CHECK(clicked("/b/blade") == "/a");
    CHECK(clicked("/a") == "/a/blade");
    CHECK(clicked("/a/blade") == "/a");

    static_cast<void>(viewed.list());
    const DrawOutline outline = outline_of(viewed.session.world(), {viewed.session.actor_at("/a")});
    CHECK(outline.instances.size() == 1);
}

TEST_CASE("a survey marks what has no mesh, and finds grids, wires and bindings") {
    Viewed viewed{R"({"actors": [
        {"name": "gun", "behaviours": ["Visual", "Weapon"], "wires": [
          {"on": "Fired", "to": "/hud", "send": "Destroy"}, {"on": "Fired", "to": "@world", "send": "Quit"}]},
        {"name": "hud", "behaviours": ["Label"],
         "bindings": [{"property": "Label.text", "from": "/gun:Weapon.shots", "format": "{}"}]},
        {"name": "off", "visible": false, "behaviours": [{"type": "Grid", "enabled": false}]},
        {"name": "on", "visible": false, "behaviours": ["Grid"]}]})"};
    Session& session = viewed.session;
    viewed.list();
    const Survey found = survey(session.world(), session.scene(), {session.actor_at("/off")});
    CHECK(found.marked == std::vector{session.actor_at("/hud"), session.actor_at("/off")});
    CHECK(found.grids == std::vector{session.actor_at("/on")});
    REQUIRE(found.connections.size() == 2);
    CHECK(found.connections[0].label == "Fired → Destroy");
    CHECK(found.connections[1].binding);
    CHECK(found.connections[1].from.path() == "/gun");
}

TEST_CASE("each handle is found where it is drawn") {
    const Lens lens{OrbitCamera{}.camera(), {800, 600}};
    for (const Tool tool : {Tool::move, Tool::turn, Tool::scale}) {
        const Handles handles = Handles::at(tool, glm::mat4{1}, false);
        CHECK(handles.strokes(lens).size() == std::array<std::size_t, 3>{7, 3, 4}.at(int(tool)));
        for (const auto& [handle, points] : handles.strokes(lens)) {
            const glm::vec2 on = handle.kind == Handle::Kind::axis ? points[points.size() / 2]
                                                                   : (points[0] + points[2]) / 2.0F;
            CHECK(handles.handle_at(lens, on) == handle);
        }
        CHECK_FALSE(handles.handle_at(lens, {10, 10}));
    }
}

TEST_CASE("a drag follows the mouse under scaled, turned and mirrored parents, as one step") {
    for (const std::string scale : {"1", "[2, 0.5, 3]", "[-1, 1, 1]", "0.001", "1000"}) {
        CAPTURE(scale);
        Viewed viewed{R"({"actors": [{"name": "p", "rotation": [20, 70, 10], "scale": )" + scale +
                      R"(, "children": [{"name": "c", "children": [{"name": "d"}]}]}]})"};
        const std::string text = viewed.session.document().text();
        viewed.session.select({"/p/c/d", "/p/c"});
        viewed.drag(Tool::move, along_x, {1, 0, 0}, {3, 0, 0});
        CHECK(close_to(viewed.place("/p/c"), {2, 0, 0}));
        CHECK(close_to(viewed.place("/p/c/d"), {2, 0, 0}));
        viewed.session.edit([](Document& document) { document.undo(); });
        CHECK(viewed.session.document().text() == text);
        CHECK(viewed.place("/p/c") == glm::vec3{0});
    }
}

TEST_CASE("a ring turns an actor the way the mouse goes, under a mirror too") {
    for (const std::string scale : {"2", "[-2, 2, 2]"}) {
        Viewed viewed{R"({"actors": [{"name": "p", "rotation": [20, 70, 10], "scale": )" + scale +
                      R"(, "children": [{"name": "c", "rotation": [5, 10, 15]}]}]})"};
        const glm::vec3 before = viewed.matrix("/p/c")[0];
        viewed.session.select({"/p/c"});
        viewed.drag(Tool::turn, along_y, {0, 0, 1}, {1, 0, 0});
        CHECK(close_to(viewed.matrix("/p/c")[0], {before.z, before.y, -before.x}));
    }
}

TEST_CASE("a rotation is written in degrees, looking straight down too") {
    for (const glm::vec3 degrees : {glm::vec3{10, -120, 30}, {-90, 40, 0}, {90, -15, 0}}) {
        CHECK(tidy_degrees(Value{degrees}.as<glm::quat>()) == degrees);
    }
}

TEST_CASE("a scale handle stretches the actor's own axis") {
    Viewed viewed{R"({"actors": [{"name": "a", "rotation": [0, 90, 0], "scale": 2}]})"};
    viewed.session.select({"/a"});
    viewed.drag(Tool::scale, along_x, {0, 0, -1}, {0, 0, -1.5F});
    CHECK_SAYS(viewed.session.document().text(), R"("scale": [3, 2, 2])");
}

TEST_CASE("a drag snaps to the grid, and keeps to its axis or plane") {
    Viewed viewed{R"({"actors": [{"name": "a", "position": [0, 0.3, 0.2]},
        {"name": "grid", "position": [0.1, 0, 0], "behaviours": [{"type": "Grid", "spacing": 0.5}]}]})"};
    const Snap snap = snap_to(viewed.session.world(), viewed.session.actor_at("/grid"));
    viewed.session.select({"/a"});
    viewed.drag(Tool::move, along_x, {1, 0, 0}, {2.45F, 0, 0}, snap);
    CHECK_SAYS(viewed.session.document().text(), "[1.6, 0.3, 0.2]");
    viewed.drag(Tool::move, {Handle::Kind::plane, 1}, {0, 0, 0}, {-1.1F, 0, 0.9F}, snap);
    CHECK_SAYS(viewed.session.document().text(), "[0.6, 0.3, 1]");
    viewed.drag(Tool::move, along_y, {0, 1, 0}, {0, 2.1F, 0}, snap);
    CHECK_SAYS(viewed.session.document().text(), "[0.6, 1.5, 1]");
}

TEST_CASE("a drag leaves the text alone, and one that is given up leaves no trace") {
    Viewed viewed{R"({"actors": [{"name": "a"}]})"};
    viewed.session.select({"/a"});
    {
        Manipulation hand{viewed.session,
                          {Handles{}, along_x, viewed.lens, *viewed.lens.pixel({1, 0, 0})}};
        hand.drag_to(*viewed.lens.pixel({2, 0, 0}), {});
        CHECK(close_to(viewed.place("/a"), {1, 0, 0}));
        CHECK_FALSE(viewed.session.document().modified());
    }
    CHECK_FALSE(viewed.session.actor_at("/a").has<Hierarchy>());
}

}  // namespace
}  // namespace troupe::test

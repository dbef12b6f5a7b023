#include "lab.hpp"

#include <troupe/visuals/visuals.hpp>

#include <algorithm>

namespace troupe::test {
namespace {

const std::string one_of_each = floor_actor + R"(
    {"name": "zone", "position": [9, 3, 0], "behaviours": [{"type": "Shape", "trigger": true}]},
    {"name": "lift", "position": [6, 3, 0], "behaviours": [{"type": "Body", "kinematic": true}]},
    {"name": "rest", "position": [3, 0.5, 0], "behaviours": ["Body"]},
    {"name": "cart", "lane": "other", "position": [0, 3, 0], "behaviours": [
      {"type": "Body", "velocity": [0, 0, 6]},
      {"type": "Joint", "kind": "slider", "axis": [0, 0, 1]}]})";

std::vector<DrawLine> lines_drawn(Lab& lab, float blend = 1) {
    lab.world.frame({.blend = blend});
    return lab.world.subsystem<Visuals>().draw_list(blend).lines;
}

/// The middle of the twelve edges that have a colour.
glm::vec3 box_in(const std::vector<DrawLine>& lines, glm::vec3 color) {
    glm::vec3 sum{0};
    int count = 0;
    for (const DrawLine& line : lines) {
        if (near(line.color, color)) {
            sum += line.from + line.to;
            ++count;
        }
    }
    CHECK(count == 12);
    return sum / 24.0F;
}

}  // namespace

TEST_CASE("the overlay colours each shape by what it is, and only while it is on") {
    Lab lab{one_of_each};
    lab.steps(200);
    CHECK(lines_drawn(lab).empty());
    lab.at("@physics").send(Set{"physics.overlay", true});
    lab.steps(1);
    const std::vector<DrawLine> lines = lines_drawn(lab);
    for (const auto& [path, color] : {std::pair{"/floor", glm::vec3{1, 1, 1}},
                                      {"/zone", {1, 1, 0}},
                                      {"/lift", {0, 1, 1}},
                                      {"/cart", {0, 1, 0}},
                                      {"/rest", {0, 0, 1}}}) {
        CHECK(within(0.001F, box_in(lines, color), lab.position(path)));
    }
    CHECK(std::ranges::any_of(lines,
                              [](const DrawLine& line) { return near(line.color, {1, 0, 1}); }));
    CHECK(lines_drawn(lab) == lines);
    CHECK(within(0.001F, box_in(lines_drawn(lab, 0.5F), {0, 1, 0}),
                 lab.position("/cart") - glm::vec3{0, 0, 0.05F}));
    lab.world.subsystem<Physics>().overlay = false;
    CHECK(lines_drawn(lab).empty());
}

TEST_CASE("drawing the overlay changes no hash, and leaves out the dead") {
    Lab drawn{one_of_each};
    Lab unseen{one_of_each};
    for (Lab* lab : {&drawn, &unseen}) {
        lab->world.subsystem<Physics>().overlay = true;
        lab->steps(1);
        lab->at("/cart").destroy();
    }
    CHECK(lines_drawn(drawn).size() == 48);
    for (int step = 0; step < 30; ++step) {
        drawn.steps(1);
        unseen.steps(1);
        CHECK(lines_drawn(drawn, 0.3F).size() == 48);
        REQUIRE(drawn.world.hash() == unseen.world.hash());
    }
}

}  // namespace troupe::test

#include "editor/opened.hpp"

#include <glm/geometric.hpp>

namespace {

using namespace troupe;

constexpr auto windy_stalk = R"({"actors": [{"name": "plant", "behaviours": [
    {"type": "Model", "file": ")" SCENES R"(/animation/stalk.gltf"},
    {"type": "Animator", "clip": "lean", "speed": 0, "parameters": {"wind": 0}, "blends": {"lean": {
        "x": "wind", "clips": [{"clip": "sway"}, {"clip": "bow", "x": 1}]}}},
    {"type": "Tween", "property": "Animator.parameters.wind", "to": 1, "playing": false}],
  "children": [{"name": "top", "behaviours": ["AnimationLayer"]}]}]})";

struct Potting {
    Potting() {
        setenv("XDG_CACHE_HOME", cache.path().c_str(), 1);
        opened.emplace(windy_stalk);
    }

    glm::vec3 tip() { return opened->place("/plant/root/low/middle/high/tip"); }

    test::ScratchFolder cache;
    std::optional<test::Opened> opened;
};

}  // namespace

TEST_CASE_FIXTURE(Potting, "the editor shows a blend and a layer as they are edited") {
    const glm::vec3 upright = tip();
    REQUIRE(opened->set("/plant", "Animator.parameters.wind", 1));
    const glm::vec3 bowed = tip();
    CHECK(glm::distance(upright, bowed) > 0.5F);
    REQUIRE(opened->set("/plant/top", "AnimationLayer.clip", "sway"));
    CHECK(glm::distance(tip(), upright) < glm::distance(tip(), bowed));
    CHECK_FALSE(opened->set("/plant", "Animator.blends.lean.x", ""));
}

TEST_CASE_FIXTURE(Potting, "the editor renames a parameter together with its uses") {
    REQUIRE(opened->set("/plant", "Animator.parameters", Value::Map{{"gust", 0}}));
    const std::string text = opened->session.document().text();
    CHECK(text.find("wind") == std::string::npos);
    CHECK_SAYS(text, R"("x": "gust")");
    CHECK_SAYS(text, "Animator.parameters.gust");
}

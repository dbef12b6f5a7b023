#include "ui/user.hpp"

#include <troupe/behaviours/label.hpp>
#include <troupe/text/typesetting.hpp>

#include <glm/gtc/epsilon.hpp>

namespace troupe::test {
namespace {

std::string box(const std::string& name, const std::string& fields) {
    return control(R"("Panel", )" + fields, name);
}

/// A panel in the world, so that its rects are in metres.
struct Board : User {
    Board(const std::string& fields, const std::string& children)
        : User{Device::mouse_in_world, children, R"("padding": 0.1, "gap": 0.1, )" + fields} {}
};

#define CHECK_RECT(user, path, ...)                                               \
    do {                                                                          \
        const glm::vec4 found = (user).rect(path);                                \
        INFO(Value{found}.text());                                                \
        CHECK(glm::all(glm::epsilonEqual(found, glm::vec4{__VA_ARGS__}, 1e-4F))); \
    } while (false)

TEST_CASE("a column fits its children, stretches them, and closes the gap of a hidden one") {
    Board board{R"("layout": "column")", box("a", R"("size": [2, 1])") +
                                             box("b", R"("size": [0, 0.5])") +
                                             box("c", R"("size": [1, 1])")};
    CHECK_RECT(board, "/p", 0, 0, 2.2, 2.9);
    CHECK_RECT(board, "/p/b", 0.1, 1.2, 2, 0.5);
    CHECK_RECT(board, "/p/c", 0.6, 1.8, 1, 1);
    board.at("/p/b").set("visible", false);
    CHECK_RECT(board, "/p/c", 0.6, 1.2, 1, 1);
    CHECK(dumped(board.world, board.at("/p/b")).is_null());
    board.at("/p").set("Panel.align", "end");
    CHECK_RECT(board, "/p/c", 1.1, 1.2, 1, 1);
}

TEST_CASE("a row shares its spare room by growth, or else justifies its children") {
    Board board{R"("layout": "row", "size": [5.4, 2.2])",
                box("a", R"("size": 1)") + box("b", R"("size": 1)") + box("c", R"("size": 1)")};
    CHECK_RECT(board, "/p/b", 1.2, 0.6, 1, 1);
    board.at("/p").set("Panel.justify", "stretch");
    CHECK_RECT(board, "/p/c", 4.3, 0.6, 1, 1);
    board.at("/p").set("Panel.justify", "center");
    CHECK_RECT(board, "/p/a", 1.1, 0.6, 1, 1);
    board.at("/p/a").set("Panel.grow", 3);
    board.at("/p/c").get<ui::Panel>()->grow = 1;
    CHECK_RECT(board, "/p/a", 0.1, 0.6, 2.5, 1);
    CHECK_RECT(board, "/p/c", 3.8, 0.6, 1.5, 1);
}

TEST_CASE("a grid's columns and rows are as large as their largest cells") {
    Board board{R"("layout": "grid", "align": "start")",
                box("a", R"("size": [1, 1])") + box("b", R"("size": [2, 0.5])") +
                    box("c", R"("size": [3, 2])") + box("d", R"("size": 1)")};
    CHECK_RECT(board, "/p", 0, 0, 5.3, 3.3);
    CHECK_RECT(board, "/p/d", 3.2, 1.2, 1, 1);
}

TEST_CASE("a free layout anchors its children, and a position moves one") {
    Board board{R"("layout": "free", "size": 4.2)", box("a", R"("size": 1, "anchor": [1, 0])") +
                                                        box("b", R"("size": 1)") +
                                                        box("c", R"("grow": 1)")};
    CHECK_RECT(board, "/p/a", 3.1, 0.1, 1, 1);
    CHECK_RECT(board, "/p/c", 0.1, 0.1, 4, 4);
    board.at("/p/b").set("position", glm::vec3{1, 1, 0});
    CHECK_RECT(board, "/p/b", 2.6, 0.6, 1, 1);
}

TEST_CASE("a plain actor's children join its panel, and labels and gauges are drawn only by it") {
    Board board{R"("layout": "column")", R"({"name": "group", "children": [
        {"name": "l", "behaviours": [{"type": "Label", "text": "Hi", "size": 0.5}]},
        {"name": "g", "behaviours": [{"type": "Gauge", "size": [3, 0.2]}]},
        {"name": "own", "behaviours": [{"type": "Label", "screen": [0, 0]}]}]})"};
    CHECK_RECT(board, "/p/group/g", 0.1, 0.7, 3, 0.2);
    const DrawList& list = board.world.subsystem<Visuals>().draw_list();
    CHECK(list.labels.size() == 1);
    CHECK(list.gauges.empty());
    board.at("/p/group").set_parent({});
    CHECK(board.world.subsystem<Visuals>().draw_list().labels.size() == 2);
}

TEST_CASE("a label wraps to its panel, which grows to hold it") {
    Board board{R"("size": [1.2, 0])",
                control(R"("Label", "text": "one two three four", "size": 0.2)")};
    CHECK_RECT(board, "/p/c", 0.1, 0.1, 1, 0.2 * 2.2);
    CHECK_RECT(board, "/p", 0, 0, 1.2, 0.64);
}

TEST_CASE("a long caption wraps and stays readable, and leaves a slider its track") {
    Board board{R"("size": [0.6, 0])", control(R"("Slider", "text": "Speed of the conveyor")")};
    const DrawPanel panel = board.drawn();
    const auto caption = std::ranges::find_if(
        *panel.marks, [](const PanelMark& mark) { return mark.text != nullptr; });
    CHECK(caption->text->size.y == 2);
    CHECK(caption->box.size.y > 0.05F);
    CHECK(std::next(caption)->box.size.x > 0.12F);
}

TEST_CASE("a panel clips what overflows it") {
    Board board{R"("size": [2, 1])", box("a", R"("size": [1, 3], "background": "#fff")")};
    const PanelMark mark = board.drawn().marks->back();
    CHECK(mark.box.within(mark.clip).size.y == doctest::Approx{0.9});
}

TEST_CASE("a panel on screen keeps its corner and its shape in any window, and shrinks to fit") {
    User user{Device::mouse, "", R"("size": [0.8, 0.2])"};
    user.at("/p").set("Panel.screen", glm::vec2{1, 1});
    user.at("@ui").set("margin", 0.1);
    user.post("@input", InputResize{{4000, 2000}});
    CHECK_RECT(user, "/p", 0.55, 0.7, 0.4, 0.2);
    user.post("@input", InputResize{{600, 1000}});
    CHECK_RECT(user, "/p", 1 / 6.0, 0.8, 2 / 3.0, 0.1);
    user.at("/p").set("Panel.size", 0);
    user.at("/p").set("Panel.grow", 1);
    CHECK_RECT(user, "/p", 0, 0, 1, 1);
}

TEST_CASE("a narrow window wraps a panel's text before it shrinks the panel") {
    User user{Device::mouse,
              control(R"("Label", "text": "one two three four five six seven eight nine ten")"),
              R"("size": [1.5, 0])"};
    CHECK(user.rect("/p/c").w == doctest::Approx{0.036});
    user.post("@input", InputResize{{600, 1000}});
    CHECK(user.rect("/p/c").w == doctest::Approx{0.036 * 2.2});
}

TEST_CASE("a picture of another shape has its own layout, and changes nothing") {
    User user{Device::mouse, "", R"("grow": 1)"};
    const std::uint64_t hash = user.world.hash();
    const DrawList& list = user.world.subsystem<Visuals>().draw_list(1, 0.5F);
    CHECK(list.panels.at(0).marks->at(0).box.size == glm::vec2{0.5F, 1});
    CHECK(user.world.hash() == hash);
    CHECK_RECT(user, "/p", 0, 0, 1, 1);
}

TEST_CASE("a right-to-left language mirrors rows and sliders") {
    User user{Device::mouse, control(R"("Slider")") + control(R"("Button")", "b"),
              R"("layout": "row")"};
    user.at("@text").set("language", "ar");
    CHECK(user.rect("/p/c").x > user.rect("/p/b").x);
    user.click("/p/c", {0.05F, 0.5F});
    CHECK(user.at("/p/c").value("Slider.value") == 1);
    user.at("@ui").set("mirror", false);
    CHECK(user.rect("/p/c").x < user.rect("/p/b").x);
}

TEST_CASE("a still interface is not laid out or painted again") {
    User user{Device::mouse, control(R"("Slider", "text": "A", "edits": "@input:dead_zone")") +
                                 control(R"("Label", "text": "B")", "l")};
    user.move_to({0.5F, 0.47F});
    const auto marks = user.drawn().marks;
    user.steps(10);
    user.move_to({0.51F, 0.47F});
    CHECK(user.drawn().marks == marks);
    user.at("/p/l").get<Label>()->text = "C";
    CHECK(user.drawn().marks != marks);
}

}  // namespace
}  // namespace troupe::test

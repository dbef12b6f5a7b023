#include "ui/user.hpp"

#include <troupe/platform/canvas.hpp>
#include <troupe/text/typesetting.hpp>

namespace troupe::test {
namespace {

struct Typist : User {
    explicit Typist(const std::string& fields = R"("text": "")")
        : User{Device::mouse, control(R"("TextField", )" + fields)} {
        use({0.98F, 0.5F});
    }

    void type(const std::string& text) { post("@input", InputText{text}); }
    std::optional<std::string> copied() {
        Canvas canvas;
        world.frame({.canvas = &canvas});
        CHECK(canvas.edits_text);
        return canvas.copied;
    }

    ui::TextField& field = *at("/p/c").get<ui::TextField>();
};

TEST_CASE_FIXTURE(Typist, "the caret moves and erases by what a reader takes for a character") {
    type("ae\u0301👨‍👩‍👧कि日");
    tap(Button::left);
    tap(Button::backspace);
    tap(Button::backspace);
    CHECK(field.text == "ae\u0301日");
    tap(Button::home);
    tap(Button::right);
    tap(Button::delete_forward);
    type("x");
    CHECK(field.text == "ax日");
}

TEST_CASE_FIXTURE(Typist, "Shift selects, Ctrl goes by words, and typing replaces the selection") {
    type("one two three");
    tap({Button::left_control, Button::left});
    tap({Button::left_control, Button::left_shift, Button::left});
    CHECK(field.selected() == "two ");
    type("2 ");
    tap(Button::end);
    tap({Button::left_control, Button::backspace});
    CHECK(field.text == "one 2 ");
    tap({Button::left_control, Button::a});
    CHECK(field.selected() == field.text);
}

TEST_CASE_FIXTURE(Typist, "the arrows go the way that they point in right-to-left text") {
    type("אבג");
    tap(Button::right);
    type("ד");
    CHECK(field.text == "אבדג");
    click("/p/c", {0.01F, 0.5F});
    CHECK(field.caret() == field.text.size());
}

TEST_CASE_FIXTURE(Typist, "a drag selects, also in a text that has scrolled") {
    type(std::string(40, 'a') + "END");
    drag(within(rect("/p/c"), {0.99F, 0.5F}), within(rect("/p/c"), {0.76F, 0.5F}));
    CHECK(field.selected() == "END");
}

TEST_CASE_FIXTURE(Typist,
                  "cut and paste work with no desktop, and the desktop's text is not kept") {
    type("ab");
    tap({Button::left_control, Button::a});
    tap({Button::left_control, Button::x});
    CHECK(copied() == "ab");
    CHECK_FALSE(copied());
    tap({Button::left_control, Button::v});
    tap({Button::left_control, Button::v});
    post("@input", InputButton{Button::left_control});
    post("@input", InputClipboard{"1\r\n2\x01\xFF\n"});
    tap(Button::v);
    CHECK(field.text == "abab1 2\uFFFD");
    CHECK(at("@ui").value("clipboard") == "");
}

TEST_CASE("masked text is not shown or copied, and a length counts characters") {
    Typist typist{R"("masked": true, "max_length": 3)"};
    typist.type("é👍🏽xyz");
    CHECK(typist.field.text == "é👍🏽x");
    typist.tap({Button::left_control, Button::a});
    typist.tap({Button::left_control, Button::c});
    CHECK_FALSE(typist.copied());
    const DrawPanel panel = typist.drawn();
    for (const PanelMark& mark : *panel.marks) {
        CHECK((!mark.text || mark.text->glyphs == text::typeset("•••").glyphs));
    }
    typist.click("/p/c", {0.01F, 0.5F});
    typist.tap(Button::delete_forward);
    CHECK(typist.field.text == "👍🏽x");
}

TEST_CASE_FIXTURE(Typist, "typing does not play the game until the field is left") {
    tap(Button::w);
    type("w");
    tap(Button::space);
    CHECK(heard("/game") == "");
    click_at({0.1F, 0.1F});
    tap(Button::w);
    type("w");
    CHECK(heard("/game") == "+fire -fire +walk -walk typed:w ");
}

TEST_CASE_FIXTURE(Typist, "a text that code has replaced keeps the caret between characters") {
    type("abcde");
    field.text = "日本\xFF";
    type("x");
    CHECK(field.text == "日x本\xFF");
    CHECK_FALSE(drawn().marks->empty());
}

TEST_CASE(
    "the keyboard lies below its panel, repeats an erasure, and closes on a click elsewhere") {
    User user{Device::ray,
              control(R"("TextField", "text": "abcdefgh")") + control(R"("Button")", "ok")};
    user.use({0.98F, 0.5F});
    const Value keys = dumped(user.world, {});
    const auto& list = std::get<Value::List>(keys.data());
    CHECK(list.front().find("rect")->as<glm::vec4>().y > user.rect("/p").w);
    user.move_to(
        User::within(list.at(list.size() - 2).find("rect")->as<glm::vec4>(), {0.5F, 0.5F}));
    user.hold(true);
    user.steps(33);
    user.hold(false);
    CHECK(user.at("/p/c").value("TextField.text") == "abcde");
    user.click_at({9, 9});
    CHECK(user.focus() == "");
}

TEST_CASE("a scene gives a field a keyboard of its own") {
    User user{Device::ray, control(R"("TextField", "keyboard": "digits")")};
    user.at("@ui").set("keyboards", Value::Map{{"digits", Value::List{"123 िी६"}}});
    user.use();
    const Value keys = dumped(user.world, {});
    const auto& list = std::get<Value::List>(keys.data());
    CHECK(list.size() == 11);
    user.click_at(User::within(list.at(4).find("rect")->as<glm::vec4>(), {0.5F, 0.5F}));
    CHECK(user.at("/p/c").value("TextField.text") == "ी");
}

}  // namespace
}  // namespace troupe::test

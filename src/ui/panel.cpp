#include <troupe/ui/panel.hpp>

#include "describing.hpp"

#include <troupe/assets/assets.hpp>

namespace troupe::ui {

void Dismissed::describe(MessageType<Dismissed>& type) {
    type.name("Dismissed").doc("The user has pressed Escape or a gamepad's B in a modal panel.");
}

void Panel::describe(BehaviourType<Panel>& type) {
    type.name("Panel").doc("Lays out the controls, labels, gauges and panels below it.");
    describe_widget(type);
    type.property("layout", &Panel::layout)
        .property("screen", &Panel::screen,
                  {.doc = "A place on screen, from [0, 0] at the top left to [1, 1]"})
        .property("padding", &Panel::padding,
                  {.doc = "By default the theme's, or 0 with no background", .min = 0, .max = 1e6})
        .property("gap", &Panel::gap, {.doc = "By default the theme's", .min = 0, .max = 1e6})
        .property("columns", &Panel::columns, {.doc = "Of a grid", .min = 1})
        .property(
            "align", &Panel::align,
            {.doc =
                 "Across a column or a grid's cells, `stretch` by default; across a row, `center`"})
        .property("justify", &Panel::justify,
                  {.doc = "Along a column or a row; `stretch` widens the gaps"})
        .property("background", &Panel::background,
                  {.doc = "By default the theme's for an outermost panel, and otherwise none"})
        .property("background_opacity", &Panel::background_opacity,
                  {.doc = "With 0, there is no background", .min = 0, .max = 1})
        .property(
            "modal", &Panel::modal,
            {.doc = "While an outermost panel with this is shown, it has the focus and all clicks"})
        .checks<&Panel::check>()
        .sends<Dismissed>();
}

void Panel::check(Findings& findings) const {
    if (screen && glm::clamp(*screen, -1.0F, 2.0F) != *screen) {
        findings.warn("screen is in shares of the view, from [0, 0] to [1, 1], and not in pixels",
                      "screen");
    }
}

void Scroll::describe(BehaviourType<Scroll>& type) {
    type.name("Scroll").doc("Scrolls the content of its actor's Panel.").needs<Panel>();
    describe_widget(type);
    type.property(
        "offset", &Scroll::offset,
        {.doc = "How far it is scrolled; more than it can be counts as the end", .min = 0});
}

void Image::describe(BehaviourType<Image>& type) {
    type.name("Image").doc("Shows a picture in a panel.").needs<Assets>();
    describe_widget(type);
    type.property("file", &Image::file, &Image::set_file,
                  {.doc = "A PNG, JPEG, WebP, TGA or BMP file"})
        .property("tint", &Image::tint, {.doc = "Multiplies the picture"});
}

void Image::set_file(const AssetPath& file) {
    picture_ = file.path.empty() ? nullptr : world().subsystem<Assets>().texture(file);
    file_ = file;
}

}  // namespace troupe::ui

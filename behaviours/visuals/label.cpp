#include <troupe/behaviours/label.hpp>

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/ext/sign_layout.hpp>
#include <troupe/text/typesetting.hpp>
#include <troupe/visuals/visuals.hpp>

namespace troupe {

void Label::describe(BehaviourType<Label>& type) {
    type.name("Label")
        .doc("Shows text, in the world, on screen or in a panel.")
        .needs<Hierarchy>()
        .needs<Visuals>()
        .needs<text::Text>()
        .property("text", &Label::text, {.doc = "UTF-8, with newlines"})
        .property("size", &Label::size,
                  {.doc = "Line height in metres (default 0.25), or on screen as a fraction of the "
                          "view's height (default 0.05); in a panel, the default is the theme's",
                   .min = 0})
        .property("screen", &Label::screen,
                  {.doc = "A place on screen, from [0, 0] at the top left to [1, 1]"})
        .property("billboard", &Label::billboard,
                  {.doc = "Whether a label in the world turns to face the viewer"})
        .property("align", &Label::align,
                  {.doc = "How each line is aligned to the label's position"})
        .property("font", &Label::font, &Label::set_font,
                  {.doc = "A TrueType or OpenType file, which is tried before those of `@text`"})
        .property("width", &Label::width,
                  {.doc = "Above 0, longer lines wrap; it is in the units of `size`", .min = 0})
        .property("markup", &Label::markup,
                  {.doc = "Whether `text` has tags such as [b]; a catalog's texts always do"})
        .property("key", &Label::key,
                  {.doc = "Shows this key's text from `@text`, in place of `text`",
                   .names = text::Text::keys})
        .property("values", &Label::values,
                  {.doc = "What stands for each {name} in the key's text"})
        .checks<&Label::check>();
    type.gizmo({.shape = Gizmo::Shape::screen, .offset = "screen"});
}

void Label::set_font(AssetPath font) {
    font_ = font.path.empty() ? nullptr : world().subsystem<text::Text>().get(font);
    font_file_ = std::move(font);
    fonts_source_.reset();
}

const std::shared_ptr<const text::Fonts>& Label::fonts() const {
    const auto& common = world().subsystem<text::Text>().fonts();
    if (!font_) {
        return common;
    }
    if (std::exchange(fonts_source_, common) != common) {
        fonts_ = std::make_shared<text::Fonts>(
            text::Fonts{font_, common->own, common->spare, common->language});
    }
    return fonts_;
}

std::string Label::shown_text() const {
    if (key.empty()) {
        return text;
    }
    return world().subsystem<text::Text>().markup_for(key, values,
                                                      markup ? text : text::escape_markup(text));
}

void Label::check(Findings& findings) const {
    world().subsystem<text::Text>().check_key(key, values, "key", findings);
}

void Label::start() {
    drawable_.show(*this, Color{}, [this](const glm::mat4& pose, glm::vec4 color, DrawList& list) {
        if (screen || !ext::SignLayout::covers(actor())) {
            list.labels.push_back({.sign = {glm::mat4x3{pose}, screen, billboard, color},
                                   .text = shown_text(),
                                   .fonts = fonts(),
                                   .size = size.value_or(screen ? 0.05F : 0.25F),
                                   .align = align,
                                   .width = width,
                                   .markup = shows_markup()});
        }
    });
}

void Label::stop() {
    drawable_.withdraw();
}

}  // namespace troupe

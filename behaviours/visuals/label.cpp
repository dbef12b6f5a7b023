#include <troupe/behaviours/label.hpp>

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/ext/fonts.hpp>
#include <troupe/visuals/visuals.hpp>

namespace troupe {

void Label::describe(BehaviourType<Label>& type) {
    type.name("Label")
        .doc("Shows text, in the world or on screen.")
        .needs<Hierarchy>()
        .needs<Visuals>()
        .property("text", &Label::text, {.doc = "UTF-8, with newlines", .replicated = true})
        .property("size", &Label::size,
                  {.doc = "Line height in metres (default 0.25), or on screen as a fraction of the "
                          "view's height (default 0.05)",
                   .min = 0})
        .property("screen", &Label::screen,
                  {.doc = "A place on screen, from [0, 0] at the top left to [1, 1]"})
        .property("billboard", &Label::billboard,
                  {.doc = "Whether a label in the world turns to face the viewer"})
        .property("align", &Label::align,
                  {.doc = "How each line is aligned to the label's position"})
        .property("font", &Label::font, &Label::set_font,
                  {.doc = "A TrueType or OpenType file, in place of DejaVu Sans"});
}

void Label::set_font(AssetPath font) {
    font_revision_ = font.path.empty() ? 0 : ext::check_font(font.path);
    font_ = std::move(font);
}

void Label::start() {
    drawable_.show(*this, Color{}, [this](const glm::mat4& pose, glm::vec4 color, DrawList& list) {
        list.labels.push_back({.sign = {glm::mat4x3{pose}, screen, billboard, color},
                               .text = text,
                               .font = font_.path,
                               .size = size.value_or(screen ? 0.05F : 0.25F),
                               .align = align,
                               .font_revision = font_revision_});
    });
}

void Label::stop() {
    drawable_.withdraw();
}

}  // namespace troupe

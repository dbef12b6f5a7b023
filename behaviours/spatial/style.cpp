#include <troupe/behaviours/style.hpp>
#include <troupe/core/error.hpp>
#include <troupe/spatial/spatial.hpp>

#include <string>
#include <troupe/ext/roles.hpp>

namespace troupe {
namespace {

void check_fraction(float value, const char* what) {
    const bool fits = value >= 0 && value <= 1;
    if (!fits) {
        throw Error{std::string{what} + " must be from 0 to 1"};
    }
}

}  // namespace

void Style::describe(BehaviourType<Style>& type) {
    type.name("Style")
        .doc(
            "Sets how an actor is drawn. Descendants inherit each value unless they set their own.")
        .needs<Spatial>()
        .attaches<&Style::attach>()
        .property("color", &Style::color, &Style::set_color, {.doc = "In sRGB; null inherits"})
        .property("opacity", &Style::opacity, &Style::set_opacity,
                  {.doc = "From 0 (transparent) to 1 (opaque); null inherits", .min = 0, .max = 1})
        .property("cutout", &Style::cutout, &Style::set_cutout,
                  {.doc = "Pixels with less alpha than this are discarded; null inherits",
                   .min = 0,
                   .max = 1});
    ext::mark_well_known(type, 2);
}

void Style::set_color(std::optional<Color> color) {
    if (color) {
        for (const float part : {color->r, color->g, color->b}) {
            check_fraction(part, "each part of a color");
        }
    }
    color_ = color;
    appearance_.set_color(color);
}

void Style::set_opacity(std::optional<float> opacity) {
    check_fraction(opacity.value_or(0), "opacity");
    opacity_ = opacity;
    appearance_.set_opacity(opacity);
}

void Style::set_cutout(std::optional<float> cutout) {
    check_fraction(cutout.value_or(0), "cutout");
    cutout_ = cutout;
    appearance_.set_cutout(cutout);
}

}  // namespace troupe

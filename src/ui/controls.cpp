// Lengths here are in heights of a line.

#include <troupe/ui/controls.hpp>

#include "describing.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::ui {
namespace {

constexpr glm::vec2 switch_size{1.9F, 1};
constexpr float track_length = 6;
constexpr float track_thickness = 0.2F;
constexpr float knob_size = 0.85F;
constexpr float arrow_width = 1.1F;
constexpr double key_steps = 20;

Rect around(glm::vec2 centre, glm::vec2 size) {
    return {centre - size / 2.0F, size};
}

/// What the middle of a slider's knob runs along.
Rect track_in(const Cell& cell) {
    const float line = cell.theme.text_size;
    const Rect part = cell.value_part(track_length * line);
    return around(part.centre(),
                  {std::max(part.size.x - (knob_size * line), line / 100), track_thickness * line});
}

}  // namespace

void Button::describe(BehaviourType<Button>& type) {
    type.name("Button").doc("A control that gets Clicked.");
    describe_control(type);
}

float Button::width(const Cell& cell) const {
    const float own = cell.width_of(caption());
    return own > 0 ? own + (3 * cell.theme.inset()) + (2 * cell.icon_width())
                   : cell.theme.control_height();
}

void Button::paint(const Cell& cell) const {
    cell.line(cell.inner().inset({cell.icon_width(), 0}), caption(), Align::center);
}

void Toggle::describe(BehaviourType<Toggle>& type) {
    type.name("Toggle").doc("A switch that is on or off.");
    describe_control(type);
    describe_edits(type);
    type.property("value", &Toggle::value);
}

float Toggle::width(const Cell& cell) const {
    return cell.width_with(switch_size.x * cell.theme.text_size);
}

void Toggle::paint(const Cell& cell) const {
    const Theme& theme = cell.theme;
    const glm::vec2 size = switch_size * theme.text_size;
    const Rect slot = around({cell.inner().end().x - (size.x / 2), cell.inner().centre().y}, size);
    cell.caption_before(slot);
    cell.box(slot, value ? theme.accent_color : theme.panel_color, size.y);
    const float offset = (size.x - size.y) / (value ? 2.0F : -2.0F);
    cell.box(around(slot.centre() + glm::vec2{offset, 0}, glm::vec2{size.y - (3 * theme.rim())}),
             theme.text_color, size.y);
}

void Toggle::activate() {
    value = !value;
    announce();
}

void Slider::describe(BehaviourType<Slider>& type) {
    type.name("Slider").doc("A knob that chooses a number.");
    describe_control(type);
    describe_edits(type);
    type.property("value", &Slider::value)
        .property("min", &Slider::min)
        .property("max", &Slider::max)
        .property(
            "step", &Slider::step,
            {.doc =
                 "The user's values are this far apart; with 0, a key moves a twentieth of the way",
             .min = 0})
        .state("whole", &Slider::whole_, {.doc = "Whether it edits an integer"})
        .state("held", &Slider::held_, {.doc = "Whether the last press was on its track"})
        .checks<&Slider::check_range>();
}

/// The check of `edits` has given it the property's value.
void Slider::check_range(Findings& findings) const {
    if (min >= max) {
        findings.warn("min should be less than max", "min");
    } else if (!edits.empty() && (value < min || value > max)) {
        findings.warn(
            "it edits a value of " + Value{value}.text() + ", which is not from its min to its max",
            "edits");
    }
}

float Slider::width(const Cell& cell) const {
    return cell.width_with(track_length * cell.theme.text_size);
}

void Slider::paint(const Cell& cell) const {
    const Theme& theme = cell.theme;
    const Rect track = track_in(cell);
    const auto share = static_cast<float>(std::fmin(std::fmax((value - min) / (max - min), 0), 1));
    const Rect filled{track.corner, track.size * glm::vec2{share, 1}};
    cell.caption_before(cell.value_part(track_length * theme.text_size));
    cell.box(track, theme.panel_color, track.size.y);
    cell.box(filled, theme.accent_color, track.size.y);
    cell.box(around({filled.end().x, track.centre().y}, glm::vec2{knob_size * theme.text_size}),
             cell.attention.pressed ? theme.accent_color : theme.text_color, theme.text_size);
}

void Slider::press(const Cell& cell, Press stage, glm::vec2 point) {
    const Rect track = track_in(cell);
    // A press on the caption only gives the focus.
    if (stage == Press::begins) {
        held_ = point.x > track.corner.x - cell.theme.text_size;
    }
    if (stage != Press::clicks && held_) {
        move_to(
            std::lerp(min, max, std::clamp((point.x - track.corner.x) / track.size.x, 0.0F, 1.0F)));
    }
}

bool Slider::adjust(int way) {
    const double stride =
        std::max(step > 0 ? step : std::abs(max - min) / key_steps, whole_ ? 1.0 : 0.0);
    move_to(value + (way * std::copysign(stride, max - min)));
    return true;
}

void Slider::adopt(const Value& edited) {
    whole_ = std::holds_alternative<std::int64_t>(edited.data());
    // A float such as 0.3 would otherwise show as 0.30000001.
    const double number = edited.as<double>();
    value = std::holds_alternative<float>(edited.data()) && static_cast<float>(value) == number
                ? value
                : number;
}

void Slider::move_to(double wanted) {
    constexpr double decimals = 1e9;
    wanted = step > 0 ? min + (std::round((wanted - min) / step) * step) : wanted;
    wanted = whole_ ? std::round(wanted) : std::round(wanted * decimals) / decimals;
    wanted = std::fmin(std::fmax(wanted, std::min(min, max)), std::max(min, max));
    if (std::exchange(value, wanted) != wanted) {
        announce();
    }
}

void Choice::describe(BehaviourType<Choice>& type) {
    type.name("Choice").doc("Shows one of its options, and steps through them.");
    describe_control(type);
    describe_edits(type);
    type.property("options", &Choice::options, {.doc = "The values that can be chosen"})
        .property("value", &Choice::value, {.doc = "One of the options; null counts as the first"})
        .property("texts", &Choice::texts,
                  {.doc = "What is shown for each option, in place of itself"})
        .property("keys", &Choice::keys, {.doc = "A key of `@text` for each option"})
        .checks<&Choice::check_options>();
}

std::size_t Choice::chosen() const {
    // A property may hold an option in another form, such as a colour's or a float's.
    const auto is_chosen = [this](const Value& option) {
        return value.is_null() || option == value || option.text() == value.text();
    };
    return std::ranges::find_if(options, is_chosen) - options.begin();
}

std::string Choice::markup_of(std::size_t option) const {
    if (option >= options.size()) {
        return value.is_null() ? "" : text::escape_markup(value.text());
    }
    return world().subsystem<text::Text>().markup_for(
        option < keys.size() ? keys[option] : "", {},
        option < texts.size() ? texts[option] : text::escape_markup(options[option].text()));
}

float Choice::options_width(const Cell& cell) const {
    float widest = 0;
    for (std::size_t option = 0; option < options.size(); ++option) {
        widest = std::max(widest, cell.width_of(markup_of(option)));
    }
    return widest + (2 * arrow_width * cell.theme.text_size);
}

float Choice::width(const Cell& cell) const {
    return cell.width_with(options_width(cell));
}

void Choice::paint(const Cell& cell) const {
    const Rect part = cell.value_part(options_width(cell));
    cell.caption_before(part);
    cell.line(part.inset({arrow_width * cell.theme.text_size, 0}), markup_of(chosen()),
              Align::center);
    cell.line(part, cell.mirrored ? "▶" : "◀", Align::left, cell.theme.accent_color);
    cell.line(part, cell.mirrored ? "◀" : "▶", Align::right, cell.theme.accent_color);
}

void Choice::press(const Cell& cell, Press stage, glm::vec2 point) {
    const Rect part = cell.value_part(options_width(cell));
    const float along = point.x - part.corner.x;
    if (stage == Press::clicks) {
        adjust(along > -cell.theme.inset() && along < part.size.x / 3 ? -1 : 1);
    }
}

bool Choice::adjust(int way) {
    const std::size_t count = options.size();
    if (count > 0) {
        const std::size_t now = chosen();
        value = options[now == count ? 0 : (now + count + way) % count];
        announce();
    }
    return true;
}

void Choice::check_options(Findings& findings) const {
    for (const std::string& each : keys) {
        world().subsystem<text::Text>().check_key(each, {}, "keys", findings);
    }
    for (const auto& [name, list] : {std::pair{"texts", &texts}, {"keys", &keys}}) {
        if (!list->empty() && list->size() != options.size()) {
            findings.error(std::string{name} + " needs one entry for each of the options", name);
        }
    }
}

}  // namespace troupe::ui

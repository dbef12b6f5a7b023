#include <troupe/ui/controls.hpp>

#include "describing.hpp"

#include <troupe/behaviours/input.hpp>
#include <troupe/ext/text.hpp>

#include <algorithm>
#include <ranges>

namespace troupe::ui {
namespace {

/// In heights of a line.
constexpr float inputs_width = 6;

bool is_on_pad(InputSource source) {
    return Value{source}.text().starts_with("pad_");
}

/// "left_shift" is "Left Shift", unless a catalog has the key "input.left_shift".
std::string title_of(InputSource source, const text::Text& texts) {
    const std::string name = Value{source}.text();
    std::string title = name.starts_with("digit_") ? name.substr(name.size() - 1) : name;
    std::ranges::replace(title, '_', ' ');
    for (std::size_t at = 0; at < title.size(); ++at) {
        if ((at == 0 || title[at - 1] == ' ') && title[at] >= 'a') {
            title[at] -= 'a' - 'A';
        }
    }
    return texts.markup_for("input." + name, {}, title);
}

}  // namespace

void Rebind::describe(BehaviourType<Rebind>& type) {
    type.name("Rebind").doc("Shows an action's inputs, and lets the user replace one.");
    describe_control(type);
    type.property("action", &Rebind::action, {.doc = "One of the actions of `@input`"})
        .checks<&Rebind::check_action>()
        .sends<Changed>();
}

float Rebind::width(const Cell& cell) const {
    return cell.width_with(inputs_width * cell.theme.text_size);
}

void Rebind::paint(const Cell& cell) const {
    const Theme& theme = cell.theme;
    const Rect part = cell.value_part(inputs_width * theme.text_size);
    const auto& actions = world().subsystem<Input>().actions;
    const auto& texts = world().subsystem<text::Text>();
    std::string titles;
    if (const auto found = actions.find(action); found != actions.end()) {
        for (const bool on_pad : {false, true}) {
            const auto source = std::ranges::find(found->second, on_pad, is_on_pad);
            titles += source == found->second.end()
                          ? ""
                          : (titles.empty() ? "" : " · ") + title_of(*source, texts);
        }
    }
    cell.caption_before(part);
    cell.box(part.inset({0, theme.inset() / 2}),
             cell.attention.listening ? theme.pressed_color : theme.panel_color, theme.radius);
    cell.line(part.inset(glm::vec2{theme.inset() / 2}),
              cell.attention.listening ? texts.markup_for("input.waiting", {}, "Press…") : titles,
              Align::center);
}

void Rebind::bind(InputSource source) {
    auto& actions = world().subsystem<Input>().actions;
    const auto found = actions.find(action);
    if (found == actions.end()) {
        world().log(Severity::error,
                    actor().path() + ": Rebind: there is no action \"" + action + '"');
        return;
    }
    std::vector<InputSource>& sources = found->second;
    const auto alike = std::ranges::find(sources, is_on_pad(source), is_on_pad);
    if (const auto same = std::ranges::find(sources, source); same != sources.end()) {
        std::iter_swap(alike, same);
    } else {
        (alike == sources.end() ? sources.emplace_back() : *alike) = source;
    }
    world().subsystem<Interface>().rebound[action] = sources;
    actor().send(Changed{source});
}

void Rebind::check_action(Findings& findings) const {
    const auto& actions = world().subsystem<Input>().actions;
    if (findings.placed() && !action.empty() && !actions.contains(action)) {
        const auto names = std::views::keys(actions);
        findings.error(
            "there is no action \"" + action + '"' +
                ext::suggestion(action, std::vector<std::string_view>{names.begin(), names.end()}),
            "action");
    }
}

}  // namespace troupe::ui

#include <troupe/behaviours/input.hpp>

#include <troupe/core/world.hpp>
#include <troupe/ext/functions.hpp>
#include <troupe/ext/input_filter.hpp>
#include <troupe/ext/roles.hpp>
#include <troupe/ext/text.hpp>
#include <troupe/ext/worlds.hpp>
#include <troupe/platform/canvas.hpp>
#include <troupe/scene/world_control.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <ranges>

namespace troupe {
namespace {

// The gap keeps a trembling finger from pressing again and again.
constexpr float press_threshold = 0.5F;
constexpr float release_threshold = 0.4F;

/// How far past the dead zone, from 0 to 1.
float travel(float distance, float dead_zone) {
    return distance > dead_zone ? std::min((distance - dead_zone) / (1 - dead_zone), 1.0F) : 0;
}

/// The part of a vector that points left, right, up or down (0 to 3), where +Y is up.
float part_towards(int direction, glm::vec2 vector) {
    return std::max(0.0F, glm::vec4{-vector.x, vector.x, vector.y, -vector.y}[direction]);
}

template <auto Map>
std::optional<std::vector<std::string>> keys_of(World& world, Actor /*actor*/) {
    const auto names = std::views::keys(world.subsystem<Input>().*Map);
    return std::vector<std::string>{names.begin(), names.end()};
}
constexpr NameList action_names = keys_of<&Input::actions>;
constexpr NameList context_names = keys_of<&Input::contexts>;

std::string no_such(const char* kind, const std::string& name, const auto& map) {
    const auto keys = std::views::keys(map);
    return std::string{"there is no "} + kind + " \"" + name + '"' +
           ext::suggestion(name, std::vector<std::string_view>{keys.begin(), keys.end()});
}

bool lists(const std::vector<std::string>& names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
}

}  // namespace

void Action::describe(MessageType<Action>& type) {
    type.name("Action")
        .doc("One of the scene's named actions began or ended.")
        .field("name", &Action::name, {.names = action_names})
        .field("pressed", &Action::pressed)
        .field("value", &Action::value, {.doc = "The strength of the input; 1 or 0 for a button"})
        .field("cancelled", &Action::cancelled,
               {.doc = "True if a loss of focus, an unplugged device or its context ended it"});
}

void TextTyped::describe(MessageType<TextTyped>& type) {
    type.name("TextTyped")
        .doc("The user typed text, which reached `@input` as an `InputText`.")
        .field("text", &TextTyped::text);
}

void InputContext::describe(StructType<InputContext>& type) {
    type.name("InputContext")
        .doc("A group of actions that are switched on and off together.")
        .field("actions", &InputContext::actions, {.names = action_names})
        .field("active", &InputContext::active, {.doc = "Whether the actions are delivered"})
        .field("in_pause", &InputContext::in_pause,
               {.doc = "Whether they are delivered while the world is paused too"});
}

void SetContext::describe(MessageType<SetContext>& type) {
    type.name("SetContext")
        .doc("Switches one of the contexts of `@input` on or off.")
        .field("name", &SetContext::name, {.names = context_names})
        .field("active", &SetContext::active);
}

template <class M>
void Input::offer(M& input, Next<M> next) {
    if (ext::InputFilter* filter = ext::InputFilter::of(world());
        filter == nullptr || !filter->takes(input)) {
        next(input);
    }
}

void Input::describe(BehaviourType<Input>& type) {
    type.name("input")
        .doc("Turns the keyboard, the mouse and gamepads into named actions.")
        .property("actions", &Input::actions,
                  {.doc = "Maps each action's name to its inputs, such as keys and sticks",
                   .names = action_names,
                   .declares = true})
        .property("contexts", &Input::contexts,
                  {.doc = "Groups of actions that a pause or `SetContext` switches off",
                   .names = context_names,
                   .declares = true})
        .property("dead_zone", &Input::dead_zone,
                  {.doc = "The fraction of a stick's or trigger's travel that is ignored",
                   .min = 0,
                   .max = 0.9})
        .property(
            "mouse_speed", &Input::mouse_speed,
            {.doc = "The mouse speed, in pixels per second, that gives an action a value of 1",
             .min = 1})
        .property("capture_mouse", &Input::capture_mouse,
                  {.doc = "Locks the mouse in the window; Escape frees it, a click recaptures it"})
        .state("held", &Input::held_)
        .state("begun", &Input::begun_)
        .state("begun_in", &Input::begun_in_)
        .state("pointer", &Input::pointer_)
        .state("aspect", &Input::aspect_, {.min = 1e-6})
        .state("left_stick", &Input::left_stick_)
        .state("right_stick", &Input::right_stick_)
        .state("triggers", &Input::triggers_)
        .state("moved", &Input::moved_)
        .state("moved_in", &Input::moved_in_)
        .state("turned", &Input::turned_)
        .state("turned_in", &Input::turned_in_)
        .state("part_notch", &Input::part_notch_)
        .state("mouse_freed", &Input::mouse_freed_);
    ext::mark_device_state(type);
    type.state("active", &Input::active_)
        .state("cut_off", &Input::cut_off_)
        .wraps<&Input::offer<InputButton>>()
        .wraps<&Input::offer<InputText>>()
        .wraps<&Input::offer<InputAxis>>()
        .wraps<&Input::offer<InputPointer>>()
        .wraps<&Input::offer<InputScroll>>()
        .wraps<&Input::offer<InputClipboard>>()
        .handles<&Input::set_context>()
        .handles<&Input::change_button>()
        .handles<&Input::type_text>()
        .handles<&Input::change_axis>()
        .handles<&Input::move_pointer>()
        .handles<&Input::turn_wheel>()
        .handles<&Input::resize>()
        .handles<&Input::change_focus>()
        .handles<&Input::reset>()
        .handles<&Input::settle_actions>()
        .checks<&Input::check>()
        .sends<Action, TextTyped>();
    ext::set_authority(type, meta::Authority::devices);
    ext::expose<&Input::held>(type, "held(button)", "Whether a key or a button is down");
    ext::expose<&Input::value>(type, "value(action)", "An action's value");
}

void Input::start() {
    // A pause, or a write to `contexts`, sends no message here.
    const auto follow_contexts = [this] {
        if (!contexts.empty()) {
            announce_actions(true);
        }
    };
    after_inputs_ = ext::on_step(*this, ext::StepStage::after_inputs, [this, follow_contexts] {
        if (ext::is_paused_step(world())) {
            expire_mouse();
        }
        follow_contexts();
    });
    at_end_ = ext::on_step(*this, ext::StepStage::end, follow_contexts);
}

void Input::phase(Phase phase, float /*dt*/) {
    if (phase == Phase::input) {
        expire_mouse();
    }
}

void Input::check(Findings& findings) const {
    for (const auto& [name, context] : contexts) {
        for (const std::string& action : context.actions) {
            if (!actions.contains(action)) {
                findings.warn(
                    "in the context \"" + name + "\", " + no_such("action", action, actions),
                    "contexts");
            }
        }
    }
}

void Input::set_context(const SetContext& change) {
    const auto found = contexts.find(change.name);
    if (found == contexts.end()) {
        world().log(Severity::error, "SetContext: " + no_such("context", change.name, contexts));
        return;
    }
    found->second.active = change.active;
    announce_actions(true);
}

void Input::expire_mouse() {
    mouse_freed_ = mouse_freed_ && capture_mouse && !cursor_is_wanted();
    // This step's messages have already come.
    const auto expire = [this](glm::vec2& amount, std::uint64_t step) {
        if (step != world().steps() && amount != glm::vec2{0}) {
            amount = glm::vec2{0};
            announce_actions(false);
        }
    };
    expire(moved_, moved_in_);
    expire(turned_, turned_in_);
}

void Input::frame(const Frame& frame) {
    if (frame.canvas != nullptr && captured()) {
        frame.canvas->capture_mouse = true;
    }
}

bool Input::held(Button button) const {
    return std::ranges::find(held_, button) != held_.end();
}

float Input::value(std::string_view action) const {
    float strongest = 0;
    if (const auto found = actions.find(std::string{action});
        found != actions.end() && delivers(action)) {
        for (const InputSource source : found->second) {
            strongest = std::max(strongest, strength(source));
        }
    }
    return strongest;
}

bool Input::delivers(std::string_view action) const {
    bool has_context = false;
    for (const auto& [name, context] : contexts) {
        if (lists(context.actions, action)) {
            if (context.active && (context.in_pause || !world().paused())) {
                return true;
            }
            has_context = true;
        }
    }
    return !has_context;
}

bool Input::uses(InputSource source) const {
    return std::ranges::any_of(actions, [&](const auto& action) {
        return std::ranges::count(action.second, source) > 0 && delivers(action.first);
    });
}

bool Input::captured() const {
    return capture_mouse && !mouse_freed_ && !cursor_is_wanted();
}

bool Input::cursor_is_wanted() const {
    const ext::InputFilter* filter = ext::InputFilter::of(world());
    return filter != nullptr && filter->wants_cursor();
}

void Input::expect_any(std::string_view reader, std::initializer_list<std::string_view> names) {
    std::string list;
    for (const std::string_view name : names) {
        const auto found = actions.find(std::string{name});
        if (found != actions.end() && !found->second.empty()) {
            return;
        }
        list.append(list.empty() ? "" : ", ").append(name);
    }
    write([this, who = std::string{reader}, list] {
        if (warned_.insert(who).second) {
            world().log(
                Severity::warning,
                who + " reads the actions " + list +
                    ", but the scene maps none of them; add them to subsystems.input.actions");
        }
    });
}

void Input::change_button(const InputButton& change) {
    if (capture_mouse && change.pressed && !cursor_is_wanted()) {
        if (change.button == Button::escape) {
            mouse_freed_ = true;
        } else if (change.button == Button::mouse_left && std::exchange(mouse_freed_, false)) {
            return;  // The click that takes the mouse back must not fire a gun too.
        }
    }
    std::erase(held_, change.button);
    if (change.pressed) {
        held_.push_back(change.button);
    }
    announce_actions(change.cancelled && !change.pressed);
}

void Input::type_text(const InputText& typed) {
    if (!typed.text.empty()) {
        world().broadcast(TextTyped{typed.text});
    }
}

void Input::change_axis(const InputAxis& change) {
    const int index = static_cast<int>(change.axis);
    if (change.axis >= PadAxis::pad_left_trigger) {
        triggers_[index % 2] = change.value;
    } else {
        (change.axis < PadAxis::pad_right_left ? left_stick_ : right_stick_)[index % 4] =
            change.value;
    }
    announce_actions(change.cancelled);
}

void Input::move_pointer(const InputPointer& move) {
    if (!captured()) {
        pointer_ = move.position;
    }
    if (capture_mouse && !captured()) {
        return;
    }
    const bool adds = std::exchange(moved_in_, world().steps()) == world().steps();
    moved_ = adds ? moved_ + move.delta : move.delta;
    announce_actions(false);
}

void Input::turn_wheel(const InputScroll& turn) {
    const glm::vec2 notches = glm::trunc(part_notch_ + turn.delta);
    part_notch_ += turn.delta - notches;
    if (notches == glm::vec2{0}) {
        return;
    }
    const bool adds = std::exchange(turned_in_, world().steps()) == world().steps();
    // Each turn is a press of its own, so the last one ends first.
    const glm::vec2 before = std::exchange(turned_, glm::vec2{0});
    announce_actions(false);
    turned_ = adds && glm::dot(before, notches) >= 0 ? before + notches : notches;
    announce_actions(false);
}

void Input::change_focus(const InputFocus& change) {
    if (!change.focused) {
        mouse_freed_ = capture_mouse;
        release_all();
    }
}

/// The save's actors learn what is no longer held, and what is held now. What began in the step of
/// the load is no new press, or the key that loads would load again.
void Input::settle_actions(const GameLoaded& /*message*/) {
    announce_actions(true);
    for (const std::string& name : begun_) {
        if (begun_in_ + 1 == world().steps() && actions.contains(name) && !lists(active_, name) &&
            pressed(name, release_threshold) && delivers(name)) {
            active_.push_back(name);
        }
    }
    announce_actions(false);
}

void Input::release_all() {
    if (ext::InputFilter* filter = ext::InputFilter::of(world())) {
        filter->release_all();
    }
    held_.clear();
    left_stick_ = right_stick_ = glm::vec4{0};
    triggers_ = moved_ = turned_ = part_notch_ = glm::vec2{0};
    announce_actions(true);
}

void Input::announce_actions(bool cancelled) {
    const auto ended = [this](const std::string& name) {
        return !pressed(name, release_threshold);
    };
    std::erase_if(active_, [&](const std::string& name) {
        const bool is_cut = !delivers(name);
        if (!is_cut && !ended(name)) {
            return false;
        }
        world().broadcast(Action{.name = name, .cancelled = cancelled || is_cut});
        cut_off_.push_back(name);
        return true;
    });
    std::erase_if(cut_off_, ended);
    // A stick is cancelled one direction at a time, which swings it towards the other.
    if (cancelled) {
        return;
    }
    for (const auto& [name, sources] : actions) {
        if (lists(active_, name) || lists(cut_off_, name) || !pressed(name, press_threshold)) {
            continue;
        }
        if (!delivers(name)) {
            cut_off_.push_back(name);
            continue;
        }
        active_.push_back(name);
        if (std::exchange(begun_in_, world().steps()) != world().steps()) {
            begun_.clear();
        }
        begun_.push_back(name);
        world().broadcast(Action{.name = name, .pressed = true, .value = value(name)});
    }
}

bool Input::pressed(const std::string& action, float threshold) const {
    const auto found = actions.find(action);
    return found != actions.end() && std::ranges::any_of(found->second, [&](InputSource source) {
               const bool trembles = std::holds_alternative<PadAxis>(source.decode());
               return trembles ? strength(source) >= threshold : strength(source) > 0;
           });
}

float Input::strength(PadAxis axis) const {
    const int index = static_cast<int>(axis);
    if (axis >= PadAxis::pad_left_trigger) {
        return travel(triggers_[index % 2], dead_zone);
    }
    // The dead zone is round, so that it does not pull the stick towards the axes.
    const glm::vec4 parts = axis < PadAxis::pad_right_left ? left_stick_ : right_stick_;
    const glm::vec2 stick{parts[1] - parts[0], parts[2] - parts[3]};
    const float length = glm::length(stick);
    return length > 0 ? part_towards(index % 4, stick / length) * travel(length, dead_zone) : 0;
}

float Input::strength(MouseAxis axis) const {
    const int direction = static_cast<int>(axis) % 4;
    if (axis >= MouseAxis::mouse_wheel_left) {
        // A window reports a turn to the left as +X.
        return part_towards(direction, {-turned_.x, turned_.y});
    }
    const auto rate = static_cast<float>(world().steps_per_second());
    return part_towards(direction, {moved_.x, -moved_.y}) * rate / mouse_speed;
}

float Input::strength(InputSource source) const {
    return std::visit([this](auto each) { return strength(each); }, source.decode());
}

}  // namespace troupe

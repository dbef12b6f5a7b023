#include "interface.hpp"

#include "focus_keeper.hpp"
#include "gather.hpp"
#include "keys.hpp"
#include "output.hpp"
#include "placement.hpp"
#include "touching.hpp"

#include <troupe/behaviours/input.hpp>
#include <troupe/behaviours/pointer.hpp>
#include <troupe/ext/roles.hpp>
#include <troupe/ext/scenes.hpp>
#include <troupe/platform/canvas.hpp>
#include <troupe/ui/ui.hpp>
#include <troupe/visuals/visuals.hpp>
#include <troupe/xr/xr.hpp>

#include <algorithm>

namespace troupe {

void add_ui(Registry& registry) {
    registry.add<ui::Panel, ui::Scroll, ui::Image>();
    registry.add<ui::Button, ui::Toggle, ui::Slider, ui::Choice, ui::TextField, ui::Rebind>();
}

}  // namespace troupe

namespace troupe::ui {
namespace {

// The gap keeps a stick that trembles from moving the focus again and again.
constexpr float stick_pushed = 0.6F;
constexpr float stick_at_rest = 0.35F;

bool is_mouse(Key key) {
    return key >= Key::mouse_left && key <= Key::mouse_forward;
}

void describe_theme(SubsystemType<Interface>& type) {
    const auto length = [](std::string_view doc) { return FieldOptions{.doc = doc, .min = 0}; };
    const auto share = [](std::string_view doc) {
        return FieldOptions{.doc = doc, .min = 0, .max = 1};
    };
    type.property(
            "text_size", &Theme::text_size,
            {.doc = "The height of a line, which sets the height of controls too", .min = 1e-4})
        .property("padding", &Theme::padding, length("Inside a panel that has a background"))
        .property("gap", &Theme::gap, length("Between a panel's children"))
        .property("radius", &Theme::radius, length("Of a control's corners"))
        .property("margin", &Theme::margin, length("Between a panel on screen and the view's edge"))
        .property("scale", &Theme::scale,
                  {.doc = "Multiplies the size of all panels on screen", .min = 0.1, .max = 10})
        .property("panel_color", &Theme::panel_color)
        .property("panel_opacity", &Theme::panel_opacity, share("Of an outermost panel"))
        .property("shade", &Theme::shade,
                  share("How much a modal panel on screen darkens the view"))
        .property("control_color", &Theme::control_color)
        .property("hover_color", &Theme::hover_color)
        .property("pressed_color", &Theme::pressed_color)
        .property("accent_color", &Theme::accent_color, {.doc = "Of sliders, switches and gauges"})
        .property("focus_color", &Theme::focus_color)
        .property("text_color", &Theme::text_color, {.doc = "Of text with no inherited `color`"})
        .property("disabled_opacity", &Theme::disabled_opacity, share("Of a disabled control"))
        .property(
            "mirror", &Theme::mirror,
            {.doc = "Whether panels are mirrored for a language that runs from right to left"});
}

}  // namespace

void Interface::describe(SubsystemType<Interface>& type) {
    type.name("ui")
        .doc("Lays out panels, works their controls, and holds their theme.")
        .needs<Input>()
        .needs<Rays>()
        .needs<text::Text>()
        .needs<Visuals>();
    describe_theme(type);
    type.property("keyboards", &Interface::keyboards,
                  {.doc = "The pages of each keyboard for hands and gamepads, by name or language"})
        .state("taken", &Interface::taken)
        .state("pushed", &Interface::pushed)
        .state("repeating", &Interface::repeating)
        .state("repeat_in", &Interface::repeat_in)
        .state("left_trigger_taken", &Interface::left_trigger_taken)
        .state("right_trigger_taken", &Interface::right_trigger_taken)
        .state("clipboard_is_borrowed", &Interface::clipboard_is_borrowed)
        .state("clipboard", &Interface::clipboard)
        .state("chosen", &Interface::chosen, {.doc = "The settings that the player has changed"})
        .state("rebound", &Interface::rebound, {.doc = "The actions that the player has rebound"});
    ext::mark_device_state(type);
    type.state("mouse", &Interface::mouse)
        .state("left_ray", &Interface::left_ray)
        .state("right_ray", &Interface::right_ray)
        .state("left_finger", &Interface::left_finger)
        .state("right_finger", &Interface::right_finger)
        .state("focus", &Interface::focus, {.doc = "The control that keys go to"})
        .state("focus_root", &Interface::focus_root)
        .state("focus_place", &Interface::focus_place)
        .state("openers", &Interface::openers)
        .state("modals", &Interface::modals)
        .state("listening", &Interface::listening, {.doc = "Whether a Rebind waits for an input"})
        .state("keyboard_page", &Interface::keyboard_page,
               {.doc = "Null while no keyboard is shown"})
        .state("keyboard_key", &Interface::keyboard_key)
        .state("cursor_wanted", &Interface::cursor_wanted)
        .sends<Clicked, Hovered>();
    ext::provides<ext::InputFilter>(type);
    ext::provides<ext::WidgetLayout>(type);
    ext::mark_dumps_only_once_started(type);
}

void Interface::start() {
    drawable_.show(*this, [this](const glm::mat4& /*pose*/, DrawList& list) { draw(list); });
    after_inputs_ = ext::on_step(*this, ext::StepStage::after_inputs, [this] { follow_devices(); });
    at_end_ = ext::on_step(*this, ext::StepStage::end, [this] { end_step(); });
    after_load_ = ext::after_load(world(), [this] {
        write_choices(world());
        if (!chosen.empty()) {
            follow_edited();
        }
    });
}

void Interface::follow_edited() {
    for (Control* control : find_controls(world())) {
        control->follow_edited();
    }
}

void Interface::end_step() {
    follow_edited();
    read_choices(world());
    for (const auto& [control, focused] : std::exchange(focus_requests_, {})) {
        const Interaction ui = catch_up();
        const auto [surface, node] = surfaces_.find(control);
        if (focused ? node != nullptr && node->takes_input() && surfaces_.is_open(*surface)
                    : focus == control) {
            ui.set_focus(focused ? control : Actor{});
        }
    }
}

void Interface::request_focus(Actor control, bool focused) {
    write([this, control, focused] { focus_requests_.emplace_back(control, focused); });
}

Interaction Interface::catch_up() {
    surfaces_.refresh(*this, world().subsystem<Input>().aspect(), modals);
    const Interaction ui{world(), *this, surfaces_};
    keep_focus(ui);
    // The window may have lost the focus, or a loaded save may hold a press that has since ended.
    for (const auto& [touch, is_down] :
         {std::pair{&mouse, std::ranges::count(taken, Key::mouse_left) > 0},
          {&left_ray, left_trigger_taken},
          {&right_ray, right_trigger_taken}}) {
        if (!is_down) {
            Touching{ui, *touch}.release(true);
        }
    }
    return ui;
}

/// Things move under a still mouse, and hands send no message as they move.
void Interface::follow_devices() {
    const Interaction ui = catch_up();
    Touching{ui, mouse}.move(aim_mouse(ui, world().subsystem<Input>().pointer()));
    for (const Hand hand : {Hand::left, Hand::right}) {
        Touch& finger = hand == Hand::left ? left_finger : right_finger;
        Touching{ui, finger}.poke(aim_finger(ui, finger, hand));
        move_ray(ui, hand);
        if (Touch& ray = ray_of(hand); ray.surface || ray.has_stick) {
            const Xr& xr = world().subsystem<Xr>();
            Touching{ui, ray}.follow_stick({xr.axis(hand, ControllerAxis::thumbstick_x).value,
                                            xr.axis(hand, ControllerAxis::thumbstick_y).value});
        }
    }
    for (Touch* touch : touches()) {
        Touching{ui, *touch}.repeat();
    }
    Keys{ui}.repeat();
}

bool Interface::pokes(Hand hand) const {
    const Touch& finger = hand == Hand::left ? left_finger : right_finger;
    return finger.distance && *finger.distance <= finger_reach;
}

void Interface::move_ray(const Interaction& ui, Hand hand) {
    Touching{ui, ray_of(hand)}.move(pokes(hand) ? Aim{} : aim_ray(ui, ray_of(hand), hand));
}

bool Interface::takes(InputButton& change) {
    const Key key = change.button;
    const Interaction ui = catch_up();
    const bool was_taken = std::erase(taken, key) > 0;
    if (!change.pressed) {
        repeating = repeating == key ? std::nullopt : repeating;
        if (was_taken && key == Key::mouse_left) {
            Touching{ui, mouse}.release(change.cancelled);
        }
        // An input file may press a key twice, so that the game has had one of the presses.
        return was_taken && !world().subsystem<Input>().held(key);
    }
    const bool is_taken = is_mouse(key) ? press_mouse(ui, key) : Keys{ui}.press(key, key);
    if (std::exchange(clipboard_is_borrowed, false)) {
        clipboard.clear();
    }
    if (is_taken) {
        taken.push_back(key);
    }
    return is_taken;
}

bool Interface::press_mouse(const Interaction& ui, Key button) {
    Touching touching{ui, mouse};
    touching.move(aim_mouse(ui, world().subsystem<Input>().pointer()));
    // A left click elsewhere is surely meant for what it is on.
    if ((button != Key::mouse_left || mouse.over == focus) && Keys{ui}.bind(button)) {
        return true;
    }
    if (button == Key::mouse_left ? touching.press() : mouse.surface.alive()) {
        return true;
    }
    // At a desk that simulates XR, this click is a hand's trigger, and may be for the keyboard.
    if (button == Key::mouse_left && !left_ray.surface && !right_ray.surface) {
        ui.leave();
    }
    return surfaces_.modal() != nullptr && surfaces_.modal()->on_screen();
}

bool Interface::takes(InputText& typed) {
    const Interaction ui = catch_up();
    if (TextField* field = ui.field(); field != nullptr && !typed.text.empty()) {
        field->insert(typed.text);
        ui.reveal_caret();
    }
    // Space both types and presses.
    return ui.field() != nullptr ||
           (typed.text == " " && std::ranges::count(taken, Key::space) > 0);
}

bool Interface::takes(InputAxis& change) {
    constexpr std::array as_keys{Key::pad_dpad_left, Key::pad_dpad_right, Key::pad_dpad_up,
                                 Key::pad_dpad_down};
    const auto index = static_cast<std::size_t>(change.axis);
    const Interaction ui = catch_up();
    const bool was_pushed = std::ranges::count(pushed, change.axis) > 0;
    if (!was_pushed && change.value >= stick_pushed) {
        if (index < as_keys.size() ? Keys{ui}.press(as_keys.at(index), change.axis)
                                   : Keys{ui}.bind(change.axis)) {
            pushed.push_back(change.axis);
        }
    } else if (was_pushed && change.value < stick_at_rest) {
        std::erase(pushed, change.axis);
        repeating =
            index < as_keys.size() && repeating == as_keys.at(index) ? std::nullopt : repeating;
    }
    // The game is told that the stick is at rest, in case it had the stick before.
    if (std::ranges::count(pushed, change.axis) > 0 || (focus && index < as_keys.size())) {
        change.value = 0;
    }
    return false;
}

bool Interface::takes(InputPointer& move) {
    const Interaction ui = catch_up();
    Touching{ui, mouse}.move(aim_mouse(ui, move.position));
    // `@input` still needs the position.
    if (mouse.grip != Touch::Grip::none && !world().subsystem<Input>().captured()) {
        move.delta = {0, 0};
    }
    return false;
}

bool Interface::takes(InputScroll& turn) {
    const Interaction ui = catch_up();
    const glm::vec2 way = turn.delta;
    if (listening && way != glm::vec2{0}) {
        using enum MouseAxis;
        return Keys{ui}.bind(way.y > 0   ? mouse_wheel_up
                             : way.y < 0 ? mouse_wheel_down
                             : way.x > 0 ? mouse_wheel_left
                                         : mouse_wheel_right);
    }
    const Surface* modal = surfaces_.modal();
    return Touching{ui, mouse}.turn_wheel(way) || (modal != nullptr && modal->on_screen());
}

bool Interface::takes(InputClipboard& pasted) {
    if (focus.has<TextField>()) {
        clipboard = pasted.text;
        clipboard_is_borrowed = true;
    }
    return true;
}

bool Interface::takes(const XrButton& change) {
    if (change.button != ControllerButton::trigger) {
        return false;
    }
    const Interaction ui = catch_up();
    move_ray(ui, change.hand);
    Touching touching{ui, ray_of(change.hand)};
    if (change.pressed) {
        trigger_taken(change.hand) = touching.press();
        if (!trigger_taken(change.hand)) {
            ui.leave();
        }
        return trigger_taken(change.hand);
    }
    touching.release(change.cancelled);
    return std::exchange(trigger_taken(change.hand), false);
}

bool Interface::takes(const XrAxis& change) {
    if (change.value == 0 || change.axis == ControllerAxis::squeeze) {
        return false;
    }
    if (change.axis != ControllerAxis::trigger) {
        return has_stick(change.hand);
    }
    move_ray(catch_up(), change.hand);
    return trigger_taken(change.hand) || ray_of(change.hand).surface;
}

void Interface::release_all() {
    taken.clear();
    pushed.clear();
    repeating.reset();
    listening = false;
}

std::optional<float> Interface::ray_end(std::optional<Hand> hand) const {
    if (!enabled) {
        return std::nullopt;
    }
    if (!hand) {
        return mouse.distance;
    }
    return pokes(*hand) ? 0 : (*hand == Hand::left ? left_ray : right_ray).distance;
}

void Interface::frame(const Frame& frame) {
    if (frame.canvas != nullptr) {
        frame.canvas->edits_text = focus.has<TextField>();
        // A replay must leave the desktop's clipboard alone.
        const std::optional<std::string> text = std::exchange(copied, {});
        frame.canvas->copied = world().replaying() ? std::nullopt : text;
    }
}

Surfaces& Interface::surfaces_for(std::optional<float> aspect) {
    const float known = world().subsystem<Input>().aspect();
    const float wanted = aspect > 0 ? *aspect : known;
    Surfaces& own = wanted == known ? surfaces_ : drawn_surfaces_;
    own.refresh(*this, wanted, modals);
    return own;
}

std::vector<ext::PlacedWidget> Interface::placed_widgets(float aspect) {
    std::vector<ext::PlacedWidget> all;
    for (const Surface& surface : surfaces_for(aspect).all()) {
        add_placed_widgets(world(), surface, drawable_.drawn(surface.root()), all);
    }
    return all;
}

void Interface::draw(DrawList& list) {
    Surfaces& own = surfaces_for(list.aspect);
    const Interaction ui{world(), *this, own};
    for (Surface& surface : own.all()) {
        list.panels.push_back(drawn_panel(ui, surface, drawable_.drawn(surface.root())));
    }
    add_ray_dots(ui, list);
}

void Interface::dump(Actor actor, Value::Map& entries) {
    // A dump asks for the top level first.
    if (!actor) {
        surfaces_.refresh(*this, world().subsystem<Input>().aspect(), modals);
    }
    add_to_dump({world(), *this, surfaces_}, actor, entries);
}

}  // namespace troupe::ui

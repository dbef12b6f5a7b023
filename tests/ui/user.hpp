#pragma once

#include "support/play.hpp"

#include <troupe/behaviours/input.hpp>
#include <troupe/behaviours/pointer.hpp>
#include <troupe/behaviours/xr_controller.hpp>
#include <troupe/ext/actors.hpp>
#include <troupe/ext/worlds.hpp>
#include <troupe/net/net.hpp>
#include <troupe/script/script.hpp>
#include <troupe/ui/ui.hpp>
#include <troupe/visuals/visuals.hpp>
#include <troupe/xr/xr.hpp>

namespace troupe::test {

/// Writes down what reaches its actor.
class Witness : public Behaviour {
public:
    std::string heard;

    static void describe(BehaviourType<Witness>& type) {
        type.name("Witness")
            .state("heard", &Witness::heard)
            .handles<&Witness::click>()
            .handles<&Witness::change>()
            .handles<&Witness::submit>()
            .handles<&Witness::act>()
            .handles<&Witness::read>()
            .handles<&Witness::pull>();
    }

private:
    void click(const Clicked& message) { heard += message.pointer ? "click " : "keyed "; }
    void change(const ui::Changed& message) { heard += '=' + message.value.text() + ' '; }
    void submit(const ui::Submitted& message) { heard += "submit:" + message.text + ' '; }
    void act(const Action& action) {
        heard += actor().parent() ? "" : (action.pressed ? "+" : "-") + action.name + ' ';
    }
    void read(const TextTyped& typed) {
        heard += actor().parent() ? "" : "typed:" + typed.text + ' ';
    }
    void pull(const XrButton& change) { heard += change.pressed ? "+trigger " : "-trigger "; }
};

/// Hides its actor on `Dismissed`.
class Dismisser : public Behaviour {
public:
    static void describe(BehaviourType<Dismisser>& type) {
        type.name("Dismisser").handles<&Dismisser::hide>();
    }

private:
    void hide(const ui::Dismissed& /*message*/) { actor().set("visible", false); }
};

inline Registry with_ui() {
    Registry registry = stock_registry();
    add_net(registry);
    add_scripts(registry);
    add_ui(registry);
    return registry.add<Witness, Dismisser>();
}

enum class Device : std::uint8_t { mouse, mouse_in_world, keyboard, gamepad, ray, finger };

/// A scene with a panel, "/p", that the device can reach. "/game" hears the actions.
inline std::string scene_for(Device device, const std::string& children,
                             const std::string& fields = {}, const std::string& more_actors = {}) {
    const bool in_xr = device == Device::ray || device == Device::finger;
    const std::string place = in_xr || device == Device::mouse_in_world
                                  ? R"("position": [0, 1.5, -1], "behaviours": [{"type": "Panel")"
                                  : R"("behaviours": [{"type": "Panel", "screen": [0.5, 0.5])";
    const std::string viewer =
        in_xr ? R"({"name": "rig", "behaviours": ["XrRig"], "children": [
            {"name": "hand", "behaviours": ["XrController", "Pointer", "Witness"]}]})"
              : R"({"name": "eye", "position": [0, 1.5, 0], "behaviours": ["Camera", "Pointer"]})";
    return R"({"subsystems": {"input": {"actions": {"fire": ["mouse_left", "space", "pad_a"], "walk": ["w", "pad_left_up"]}}},
        "actors": [{"name": "p", )" +
           place + (fields.empty() ? "" : ", ") + fields + R"(}], "children": [)" + children +
           R"(]}, {"name": "game", "behaviours": ["Witness", {"type": "Variables",
           "values": {"on": false, "level": 0.5, "word": "b"}}, "Counter"]}, )" +
           viewer + ", " + more_actors + "]}";
}

/// The actor "c", with a `Witness` and one more behaviour.
inline std::string control(const std::string& fields, const std::string& name = "c") {
    return R"({"name": ")" + name + R"(", "behaviours": ["Witness", {"type": )" + fields + "}]},";
}

/// The "rect" or the "keyboard" that a dump would have.
inline Value dumped(World& world, Actor actor) {
    Subsystem& subsystem = ext::subsystem(world, ext::subsystem_named(world, "ui"));
    Value::Map entries;
    subsystem.dump({}, entries);
    if (actor) {
        entries.clear();
        subsystem.dump(actor, entries);
    }
    return entries.empty() ? Value{} : entries.front().second;
}

/// Works a scene's panel through the inputs of one device.
struct User : Play {
    User(Device with, const std::string& children, const std::string& fields = {},
         const std::string& more_actors = {})
        : Play{scene_for(with, children, fields, more_actors), with_ui()}, device{with} {
        if (device == Device::finger) {
            post("@xr", SimulateHand{.bare = true});
        }
        steps(1);
    }

    template <class M>
    void post(const char* to, const M& message) {
        world.post(at(to), message);
        steps(1);
    }

    glm::vec4 rect(const std::string& path) { return dumped(world, at(path)).as<glm::vec4>(); }
    static glm::vec2 within(glm::vec4 box, glm::vec2 share) {
        return glm::vec2{box} + share * glm::vec2{box.z, box.w};
    }

    /// `place` is in the units of a rect. A finger is `height` in front of the panel.
    void move_to(glm::vec2 place, float height = 0.03F) {
        place_ = place;
        const glm::vec2 centred = (place - within(rect("/p"), {0.5F, 0.5F})) * glm::vec2{1, -1};
        const glm::vec3 point = glm::vec3{centred, 0} + glm::vec3{0, 1.5F, -1};
        if (device == Device::mouse) {
            post("@input", InputPointer{place});
        } else if (device == Device::mouse_in_world) {
            const glm::vec2 half_view = std::tan(glm::radians(25.0F)) * glm::vec2{16.0F / 9, -1};
            post("@input", InputPointer{0.5F + (centred / half_view / 2.0F)});
        } else if (device == Device::ray) {
            post("@xr", SimulateHand{.position = point + glm::vec3{0, 0, 0.5F},
                                     .rotation = glm::quat{1, 0, 0, 0}});
        } else {
            const glm::vec3 reach =
                at("/rig/hand").get<XrController>()->fingertip().value() - position("/rig/hand");
            post("@xr", SimulateHand{.position = point + glm::vec3{0, 0, down_ ? -0.005F : height} -
                                                 reach});
        }
    }

    void hold(bool down) {
        down_ = down;
        if (device == Device::ray) {
            post("@xr", SimulateHand{.trigger = down ? 1.0F : 0.0F});
        } else if (device == Device::finger) {
            move_to(place_);
        } else {
            post("@input", InputButton{Button::mouse_left, down});
        }
    }

    void click_at(glm::vec2 place) {
        move_to(place);
        hold(true);
        hold(false);
    }
    void click(const std::string& path, glm::vec2 share = {0.5F, 0.5F}) {
        click_at(within(rect(path), share));
    }

    void drag(glm::vec2 from, glm::vec2 to) {
        move_to(from);
        hold(true);
        move_to((from + to) / 2.0F);
        move_to(to);
        hold(false);
    }

    /// Presses the keys in order, and releases them all.
    void tap(std::initializer_list<Button> keys) {
        for (const bool pressed : {true, false}) {
            for (const Button key : keys) {
                post("@input", InputButton{key, pressed});
            }
        }
    }
    void tap(Button key) { tap({key}); }

    [[nodiscard]] bool points() const {
        return device != Device::keyboard && device != Device::gamepad;
    }
    void confirm() { tap(device == Device::gamepad ? Button::pad_a : Button::enter); }
    /// An arrow key, or the same direction on the pad.
    void go(Button arrow) {
        constexpr std::array on_pad{Button::pad_dpad_left, Button::pad_dpad_right,
                                    Button::pad_dpad_up, Button::pad_dpad_down};
        tap(device == Device::gamepad
                ? on_pad.at(static_cast<int>(arrow) - static_cast<int>(Button::left))
                : arrow);
    }
    /// Clicks "/p/c", or gives it the focus and confirms.
    void use(glm::vec2 share = {0.5F, 0.5F}) {
        if (points()) {
            click("/p/c", share);
            return;
        }
        if (focus() != "/p/c") {
            go(Button::down);
        }
        confirm();
    }

    std::string heard(const std::string& path = "/p/c") {
        return std::exchange(at(path).get<Witness>()->heard, {});
    }
    std::string focus() {
        const auto actor = at("@ui").value("focus").as<Actor>();
        return actor ? actor.path() : "";
    }
    DrawPanel drawn() { return world.subsystem<Visuals>().draw_list().panels.at(0); }

    Device device;

private:
    glm::vec2 place_{0};
    bool down_ = false;
};

inline void with_each_device(const std::function<void(Device)>& test) {
    for (const Device device : {Device::mouse, Device::mouse_in_world, Device::keyboard,
                                Device::gamepad, Device::ray, Device::finger}) {
        const std::string name = Value{device}.text();
        INFO(name);
        test(device);
    }
}

}  // namespace troupe::test

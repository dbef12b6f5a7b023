#include "grabbing.hpp"

#include <troupe/behaviours/grabber.hpp>
#include <troupe/behaviours/highlight.hpp>
#include <troupe/behaviours/xr_controller.hpp>
#include <troupe/core/world.hpp>
#include <troupe/spatial/rays.hpp>
#include <troupe/xr/xr.hpp>

namespace troupe {
namespace {

constexpr Color hover_color{0.55F, 0.85F, 1};

/// Updates the list of active controls, and returns whether `control` is or was active.
template <class Control>
bool note(std::vector<Control>& list, Control control, bool active) {
    const bool was_active = std::erase(list, control) > 0;
    if (active) {
        list.push_back(control);
    }
    return active || was_active;
}

}  // namespace

void Grabber::describe(BehaviourType<Grabber>& type) {
    type.name("Grabber")
        .doc(
            "A hand that grabs the nearest Grabbable with the squeeze control, or with the trigger "
            "if the controller has no squeeze.")
        .needs<XrController>()
        .needs<interaction::Grabbing>()
        .needs<Rays>()
        .property(
            "reach", &Grabber::reach,
            {.doc = "How far the hand reaches, in metres, to the edge of an object's `radius`",
             .min = 0})
        .property(
            "range", &Grabber::range,
            {.doc = "From how many metres the hand fetches what it aims at", .min = 0, .max = 1e4})
        .property("strength", &Grabber::strength,
                  {.doc = "The force with which the hand moves a dynamic body, in newtons",
                   .min = 0.01,
                   .max = 1e9})
        .property("break_distance", &Grabber::break_distance,
                  {.doc = "The hand lets go if it stays this many metres from what it holds",
                   .min = 0.01})
        .state("held", &Grabber::held_,
               {.doc = "The object that the hand holds", .published = true})
        .state("holding", &Grabber::holding_, {.published = true})
        .state("grip", &Grabber::grip_)
        .state("wish", &Grabber::wish_)
        .state("pressed", &Grabber::pressed_)
        .state("touched", &Grabber::touched_)
        .state("pushed", &Grabber::pushed_)
        .state("at_point", &Grabber::at_point_)
        .state("approach", &Grabber::approach_)
        .state("strained", &Grabber::strained_)
        .state("rig_position", &Grabber::rig_position_)
        .state("rig_rotation", &Grabber::rig_rotation_)
        .state("followed_in", &Grabber::followed_in_)
        .handles<&Grabber::press>()
        .handles<&Grabber::touch>()
        .handles<&Grabber::push>()
        .handles<&Grabber::act>()
        .sends<Grabbed, Released, Socketed>();
    type.gizmo({.shape = Gizmo::Shape::sphere, .radius = "reach"});
}

void Grabber::start() {
    world().subsystem<interaction::Grabbing>().enrol(*this, true);
    outline_.show(*this, [this](const glm::mat4& /*world*/, DrawList& list) {
        const auto found = held_ || grip_ || dormant()
                               ? std::nullopt
                               : world().subsystem<interaction::Grabbing>().catch_for(*this);
        if (found && found->object->highlights) {
            visuals::Highlight::add(found->object->actor(), hover_color, outline_, list);
        }
    });
}

void Grabber::stop() {
    outline_.withdraw();
    empty();
    world().subsystem<interaction::Grabbing>().enrol(*this, false);
}

void Grabber::press(const XrButton& change) {
    if (held_ && note(pressed_, change.button, change.pressed)) {
        held_.send(change);
    }
    const Xr& xr = world().subsystem<Xr>();
    const bool closes = change.button == ControllerButton::squeeze ||
                        (change.button == ControllerButton::trigger &&
                         (!xr.has_squeeze(change.hand) || xr.is_bare(change.hand)));
    if (change.pressed && closes && !grip_) {
        grip_ = change.button;
        wish_ = Wish::take;
    } else if (!change.pressed && grip_ == change.button) {
        grip_.reset();
        wish_ = change.cancelled ? Wish::cancel : Wish::let_go;
    }
}

void Grabber::touch(const XrTouch& change) {
    if (held_ && note(touched_, change.button, change.touched)) {
        held_.send(change);
    }
}

void Grabber::push(const XrAxis& change) {
    if (held_) {
        note(pushed_, change.axis, change.value != 0);
        held_.send(change);
    }
}

void Grabber::act(const XrAction& change) {
    if (held_) {
        held_.send(change);
    }
}

void Grabber::empty() {
    if (held_ && holding_) {
        for (const ControllerButton button : pressed_) {
            held_.send(XrButton{.hand = *holding_, .button = button, .cancelled = true});
        }
        for (const ControllerButton button : touched_) {
            held_.send(XrTouch{.hand = *holding_, .button = button});
        }
        for (const ControllerAxis axis : pushed_) {
            held_.send(XrAxis{.hand = *holding_, .axis = axis});
        }
    }
    pressed_.clear();
    touched_.clear();
    pushed_.clear();
    held_ = {};
    holding_.reset();
    at_point_ = false;
    approach_ = glm::vec3{0};
    strained_ = 0;
    rig_position_.reset();
    followed_in_ = 0;
    rig_rotation_ = {1, 0, 0, 0};
}

}  // namespace troupe

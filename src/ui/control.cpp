#include <troupe/ui/control.hpp>

#include "interface.hpp"

#include <troupe/ext/actors.hpp>
#include <troupe/ext/sharing.hpp>
#include <troupe/spatial/spatial.hpp>

namespace troupe::ui {

void Changed::describe(MessageType<Changed>& type) {
    type.name("Changed")
        .doc("The user has changed a control's value.")
        .field("value", &Changed::value);
}

void Focus::describe(MessageType<Focus>& type) {
    type.name("Focus")
        .doc("Gives a shown control the focus as the step ends, so that keys go to it.")
        .field("focused", &Focus::focused, {.doc = "False takes the focus from it"});
}

void Control::press(const Cell& /*cell*/, Press stage, glm::vec2 /*point*/) {
    if (stage == Press::clicks) {
        activate();
    }
}

std::string Control::caption() const {
    return world().subsystem<text::Text>().markup_for(key, values, text);
}

void Control::start() {
    followed_ = current();
    if (!restored() && !edits.empty() &&
        (edits.front() == '@' || edited_actor().lane() == actor().lane())) {
        follow_edited();
    }
}

void Control::focus(const Focus& message) {
    world().subsystem<Interface>().request_focus(actor(), message.focused);
}

Actor Control::edited_actor() const {
    return actor().find(std::string_view{edits}.substr(0, edits.rfind(':')));
}

std::string_view Control::edited_property() const {
    if (edits.find(':') == std::string::npos) {
        throw Error{R"(it needs a path, a colon and a property, as in "@audio:volume")"};
    }
    return std::string_view{edits}.substr(edits.rfind(':') + 1);
}

/// A property such as `visible` or `opacity` is null while it is inherited.
void Control::pull(Actor target) {
    if (const Value value = target.value(edited_property()); !value.is_null()) {
        adopt(value);
    } else if (edited_property().ends_with("visible")) {
        adopt(world().subsystem<Spatial>().appearance(target).visible);
    }
}

void Control::follow_edited() {
    if (edits.empty()) {
        return;
    }
    try {
        const std::string_view property = edited_property();
        // The actor may be away with its region, or may not have been spawned yet.
        if (const Actor target = edited_actor()) {
            if (const Value own = current();
                std::exchange(followed_, own) != own && !ext::is_replica(world(), target)) {
                target.set(property, own);
            }
            pull(target);
            fault_.clear();
        }
    } catch (const Error& error) {
        if (std::exchange(fault_, error.what()) != error.what()) {
            world().log(Severity::error, actor().path() + ": " + ext::type_of(*this).name +
                                             " edits \"" + edits + "\": " + fault_);
        }
    }
    followed_ = current();
}

void Control::announce() {
    actor().send(Changed{current()});
    follow_edited();
    world().subsystem<Interface>().note_choice(edits);
}

void Control::check(Findings& findings) const {
    world().subsystem<text::Text>().check_key(key, values, "key", findings);
    if (ext::find<Control>(actor()) != this) {
        findings.error("an actor can have only one control, so give this one an actor of its own");
    }
    if (edits.empty()) {
        return;
    }
    try {
        const std::string_view property = edited_property();
        if (const Actor target = edited_actor()) {
            // A scene is checked in a world of its own, which may be changed.
            static_cast<Control*>(ext::get(actor(), ext::type_of(*this)))->pull(target);
            const Value before = target.value(property);
            for (const Value& extreme : extremes()) {
                target.set(property, extreme);
            }
            target.set(property, before);
        } else if (findings.placed()) {
            findings.warn("there is no actor at the path in \"" + edits + '"', "edits");
        }
    } catch (const Error& error) {
        findings.error("it cannot edit \"" + edits + "\": " + error.what(), "edits");
    }
}

}  // namespace troupe::ui

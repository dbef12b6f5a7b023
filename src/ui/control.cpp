#include <troupe/ui/control.hpp>

#include "interface.hpp"

#include <troupe/ext/actors.hpp>
#include <troupe/ext/worlds.hpp>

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
    if (!restored() && !edits.empty() && ext::is_accessible(edited_actor())) {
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

void Control::follow_edited() {
    if (edits.empty()) {
        return;
    }
    try {
        const std::string_view property = edited_property();
        // The actor may be away with its region, or may not have been spawned yet.
        if (const Actor target = edited_actor()) {
            if (const Value own = current(); std::exchange(followed_, own) != own) {
                target.set(property, own);
            }
            adopt(target.value(property));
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
    follow_edited();
    actor().send(Changed{current()});
}

void Control::check(Findings& findings) const {
    world().subsystem<text::Text>().check_key(key, values, "key", findings);
    if (edits.empty()) {
        return;
    }
    try {
        const std::string_view property = edited_property();
        if (const Actor target = edited_actor()) {
            // A scene is checked in a world of its own, which may be changed.
            ext::find<Control>(actor())->adopt(target.value(property));
            target.set(property, target.value(property));
        } else if (findings.placed()) {
            findings.warn("there is no actor at the path in \"" + edits + '"', "edits");
        }
    } catch (const Error& error) {
        findings.error("it cannot edit \"" + edits + "\": " + error.what(), "edits");
    }
}

}  // namespace troupe::ui

#pragma once

// The parts of their descriptions that widgets share.

#include "interface.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/pointer.hpp>
#include <troupe/ext/roles.hpp>

namespace troupe::ui {

template <class T>
void describe_widget(BehaviourType<T>& type) {
    type.template needs<Hierarchy>()
        .template needs<Interface>()
        .property("size", &Widget::size,
                  {.doc = "In metres, or on screen in heights of the view; 0 fits the content",
                   .min = 0,
                   .max = 1e6})
        .uniform("size")
        .property("grow", &Widget::grow,
                  {.doc = "Its share of the room that is left in its row or column",
                   .min = 0,
                   .max = 1e6})
        .property("anchor", &Widget::anchor,
                  {.doc = "Its place in a `free` layout, from [0, 0] at the top left to [1, 1]"});
    ext::provides<ext::SignLayout>(type);
    ext::set_authority(type, meta::Authority::everywhere);
}

template <class T>
void Control::describe_control(BehaviourType<T>& type) {
    describe_widget(type);
    const bool is_field = std::is_same_v<T, TextField>;
    type.property("text", &Control::text,
                  {.doc = is_field ? "What has been entered"
                                   : "The caption, which may have tags such as [b]"})
        .property("key", &Control::key,
                  {.doc = is_field ? "A key of `@text` for the placeholder"
                                   : "A key of `@text` for the caption",
                   .names = text::Text::keys})
        .property("values", &Control::values,
                  {.doc = "What stands for each {name} in the key's text"})
        .property("tab_stop", &Control::tab_stop,
                  {.doc = "If false, only a click or Focus gives it the focus"})
        .template handles<&Control::focus>()
        .template checks<&Control::check>()
        .template sends<Clicked, Hovered>();
    ext::provides<Control>(type);
}

template <class T>
void Control::describe_edits(BehaviourType<T>& type) {
    type.property("edits", &Control::edits,
                  {.doc = "A property that it shows and writes, such as `@audio:volume`",
                   .replicated = false})
        .template sends<Changed>();
}

}  // namespace troupe::ui

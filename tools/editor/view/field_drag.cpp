#include "field_drag.hpp"

#include <fmt/core.h>

namespace troupe::editor {

FieldDrag::FieldDrag(Session& session, FieldHandle handle)
    : session_{session},
      handle_{std::move(handle)},
      before_{handle_.actor.value(handle_.property)},
      now_{before_} {}

bool FieldDrag::show(const Value& value) noexcept try {
    if (value != now_) {
        handle_.actor.set(handle_.property, value);
        now_ = value;
    }
    return true;
} catch (const std::exception&) {
    return false;
}

void FieldDrag::drag_to(glm::vec2 pixel, bool snaps) {
    show(handle_.value_at(pixel, snaps));
}

void FieldDrag::commit() {
    const Value value = now_;
    // The edit may be refused, and the world must then match the text.
    if (value != before_ && show(before_)) {
        session_.edit([&](Document& document) {
            document.contents().set(session_.path_of(handle_.actor), handle_.property, value);
        });
    }
}

std::string FieldDrag::caption() const {
    return fmt::format("{} {:.60}", handle_.property, now_.text());
}

}  // namespace troupe::editor

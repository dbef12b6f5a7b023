#pragma once

#include "session.hpp"

namespace troupe::editor {

/// The names that an expression of `actor` can use: those of a "using", and the fields of the
/// message `on`, which may be empty.
struct ExpressionScope {
    std::string actor{};
    Value uses{};
    std::string on{};
};

/// Says what is wrong with the expression, or else returns an empty text.
[[nodiscard]] std::string fault_in(Session& session, const std::string& expression,
                                   const ExpressionScope& scope);

/// A name for "using" that stands for a property, such as "angle" for "Turnable.angle". It is not
/// among those of `uses`.
[[nodiscard]] std::string name_for(const std::string& property, const Value& uses);

}  // namespace troupe::editor

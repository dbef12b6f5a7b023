#pragma once

#include <troupe/ext/language.hpp>

namespace troupe::script {

/// Implements `ext::Language::compile`.
ext::SharedExpression compile_expression(const std::string& text,
                                         std::vector<ext::Parameter> parameters,
                                         const meta::MessageDescription* message);

}  // namespace troupe::script

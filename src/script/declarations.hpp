#pragma once

#include <troupe/ext/language.hpp>

namespace troupe::script {

/// Implements `ext::Language::load`.
void declare_types(std::span<const ext::ScriptFile> scripts, ext::ScriptFiles& files,
                   const Limits& limits, Registry& types);

}  // namespace troupe::script

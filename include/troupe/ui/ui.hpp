#pragma once

// Panels and controls. They come with the module "ui"; a program that loads no modules links
// troupe-ui and calls:
//
//     troupe::add_ui(registry);

#include <troupe/core/registry.hpp>
#include <troupe/ui/controls.hpp>
#include <troupe/ui/panel.hpp>
#include <troupe/ui/text_field.hpp>

namespace troupe {

/// Adds `Panel`, `Scroll`, `Image`, the controls, and the subsystem `@ui`.
TROUPE_API void add_ui(Registry& registry);

}  // namespace troupe

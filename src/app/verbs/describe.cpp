// The `explain` and `schema` verbs, which only print results from the scene library.

#include "outputs/outputs.hpp"

#include <troupe/ext/language.hpp>

#include "scene/explanation.hpp"
#include "scene/schema.hpp"
#include "verbs/verbs.hpp"

#include <ostream>

namespace troupe::app {
namespace {

Status print(const std::string& text) {
    write_output("-", [&text](std::ostream& out) { out << text; });
    return Status::success;
}

}  // namespace

Status perform(const Registry& registry, const ExplainOptions& options) {
    return print(scene::explain(registry, options.file, options.path));
}

Status perform(const Registry& registry, const SchemaOptions& options) {
    const Registry types =
        options.file.empty() ? registry : scene::types_of_scene(registry, options.file);
    return print(options.lua ? ext::language_of(types).annotations(types)
                             : scene::scene_schema(types, !options.file.empty()));
}

}  // namespace troupe::app

// The `explain` and `schema` verbs, which only print results from the scene library.

#include "outputs/outputs.hpp"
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

Status perform(const Registry& registry, const SchemaOptions& /*options*/) {
    return print(scene::scene_schema(registry));
}

}  // namespace troupe::app

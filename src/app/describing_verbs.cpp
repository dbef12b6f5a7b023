// The verbs that only print what the scene part works out.

#include "outputs.hpp"
#include "scene/explanation.hpp"
#include "scene/schema.hpp"
#include "verbs.hpp"

#include <ostream>

namespace troupe::app {
namespace {

Status print(const std::string& text) {
    write_output("-", [&text](std::ostream& out) { out << text; });
    return Status::success;
}

}  // namespace

Status perform(const Registry& registry, const ExplainOptions& options) {
    return print(detail::explain(registry, options.file, options.path));
}

Status perform(const Registry& registry, const SchemaOptions& /*options*/) {
    return print(detail::scene_schema(registry));
}

}  // namespace troupe::app

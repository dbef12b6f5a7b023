#include "scene/behaviour_reader.hpp"

#include <fmt/core.h>
#include <boost/container/small_vector.hpp>

namespace troupe::detail {
namespace {

const Type* type_of(Document& document, Json entry) {
    const std::optional<Json> name = entry.is(JsonKind::string) ? entry : entry.find("type");
    const Type* type = nullptr;
    if (!name) {
        document.error(entry, R"(a behaviour must be its type's name, or an object with a "type")");
    } else if (document.expect(*name, JsonKind::string, R"("type")")) {
        document.faults.attempt(name->place(),
                                [&] { type = &document.catalog.behaviour(name->text()); });
    }
    return type;
}

}  // namespace

void read_behaviours(Document& document, Json list, Blueprint& actor, std::size_t first) {
    boost::container::small_vector<const Type*, 8> seen;
    actor.types.reserve(actor.types.size() + list.size());
    for (const Json entry : list) {
        document.faults.throw_if_full();
        const Type* type = type_of(document, entry);
        if (type == nullptr) {
            continue;
        }
        if (std::ranges::find(seen, type) != seen.end()) {
            document.error(entry, fmt::format("{} is listed twice; an actor has one behaviour of a "
                                              "type, so put the other on a child",
                                              type->name));
            continue;
        }
        seen.push_back(type);
        actor.add_type(*type);
        for (const Json key : entry) {
            if (key.text() != "type") {
                document.add_property(*type, key, actor.assignments, first);
            }
        }
    }
}

}  // namespace troupe::detail

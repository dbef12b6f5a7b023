#include "read/behaviour_reader.hpp"

#include "core/module_names.hpp"

#include <fmt/core.h>
#include <boost/container/small_vector.hpp>

namespace troupe::scene {
namespace {

/// A model loads without the behaviours that this world lacks, with one warning for each module.
bool is_left_out(Document& document, std::string_view name) {
    const auto types = document.catalog.types();
    if (!document.imported || std::ranges::find(types, name, &core::Type::name) != types.end()) {
        return false;
    }
    if (document.left_out.insert(name).second) {
        const std::string file = core::module_with(document.catalog, "behaviour", name);
        document.faults.warn(
            {document.tape.source},
            file.empty()
                ? fmt::format(R"(there is no behaviour "{}", so it loads without that)", name)
                : fmt::format("the module {} is not loaded, so it loads without what needs that",
                              file));
    }
    return true;
}

const core::Type* type_of(Document& document, Json entry) {
    const std::optional<Json> name = entry.is(JsonKind::string) ? entry : entry.find("type");
    const core::Type* type = nullptr;
    const auto& first = document.first_types;
    if (const auto known = std::ranges::find_if(
            first, [&](const core::Type* other) { return name && name->says(other->name); });
        known != first.end()) {
        return *known;
    }
    if (!name) {
        document.error(entry, R"(a behaviour must be its type's name, or an object with a "type")");
    } else if (document.expect(*name, JsonKind::string, R"("type")") &&
               !is_left_out(document, name->text()) &&
               !document.skips_behaviour(*name, name->text())) {
        document.faults.attempt(name->place(),
                                [&] { type = &document.catalog.behaviour(name->text()); });
    }
    if (constexpr std::size_t few = 8; type != nullptr && first.size() < few) {
        document.first_types.push_back(type);
    }
    return type;
}

}  // namespace

void read_behaviours(Document& document, Json list, Blueprint& actor, std::size_t first) {
    boost::container::small_vector<const core::Type*, 8> seen;
    for (const Json entry : list) {
        document.faults.throw_if_full();
        const core::Type* type = type_of(document, entry);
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
            if (!key.says("type")) {
                document.add_property(*type, key, actor.assignments, first);
            }
        }
    }
}

}  // namespace troupe::scene

#include <troupe/ext/language.hpp>

#include "core/access.hpp"
#include "core/actors.hpp"
#include "core/plans.hpp"
#include "core/worlds.hpp"
#include "reflect/registry_data.hpp"

namespace troupe::ext {

void set_language(Registry& registry, const Language& language) {
    detail::Access::data(registry).types.language = &language;
}

const Language& language_of(const Registry& registry) {
    const Language* language = detail::Access::data(registry).types.language;
    if (language == nullptr) {
        throw Error{
            "expressions and scripts come with the module \"script\", which is not loaded; "
            "a program that loads no modules calls add_scripts"};
    }
    return *language;
}

PropertyAddress::PropertyAddress(std::string_view text) {
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos || colon == 0) {
        throw Error{R"(this must be a path, a colon and a property, such as )"
                    R"("/player:Health.current" or ".:position")"};
    }
    path = text.substr(0, colon);
    property = text.substr(colon + 1);
}

void require_readable(Actor reader, Actor source, std::string_view property) {
    core::require_readable(
        reader, source,
        core::catalog_of(*core::world_of(source)).property(source.name(), property));
}

}  // namespace troupe::ext

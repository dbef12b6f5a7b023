#include "panels/expressions.hpp"

#include "document/types.hpp"

#include <troupe/ext/language.hpp>
#include <troupe/ext/worlds.hpp>

#include <algorithm>

namespace troupe::editor {

std::string fault_in(Session& session, const std::string& expression,
                     const ExpressionScope& scope) try {
    std::vector<ext::Parameter> parameters;
    for (const auto& [name, text] : entries_of(scope.uses)) {
        const ext::PropertyAddress address{text.text()};
        parameters.push_back(
            {name, &ext::type_of_property(session.world(), address.path, address.property)});
    }
    if (!expression.empty()) {
        static_cast<void>(
            ext::language_of(ext::registry_of(session.world()))
                .compile(expression, parameters, session.document().types().message(scope.on)));
    }
    return {};
} catch (const Error& error) {
    return error.what();
}

std::string name_for(const std::string& property, const Value& uses) {
    std::string stem = property.substr(property.rfind('.') + 1);
    std::ranges::replace_if(
        stem, [](unsigned char it) { return it > 'z' || std::isalnum(it) == 0; }, '_');
    std::string name = stem;
    for (int number = 2; uses.find(name) != nullptr; ++number) {
        name = stem + std::to_string(number);
    }
    return name;
}

}  // namespace troupe::editor

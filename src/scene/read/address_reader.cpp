#include "read/address_reader.hpp"

#include <fmt/core.h>

namespace troupe::scene {

bool AddressReader::is_skipped(Json at, const ext::PropertyAddress& address) {
    return address.path.starts_with('@') ? document_.skips_subsystem(at, address.path.substr(1))
                                         : document_.skips_property(at, address.property);
}

void AddressReader::add(Json address, std::string_view name) {
    core::Property property;
    std::string path;
    if (document_.expect(address, JsonKind::string, "an address")) {
        document_.faults.attempt(address.place(), [&] {
            const ext::PropertyAddress parts{address.text()};
            path = parts.path;
            if (!is_skipped(address, parts)) {
                property = document_.catalog.property(path, parts.property);
            }
        });
    }
    is_whole_ = is_whole_ && property.field != nullptr;
    readings_.push_back({std::string{name}, std::move(property)});
    paths_.push_back({std::move(path), address.place()});
}

void AddressReader::add_using(const std::optional<Json>& object) {
    if (!document_.has(object, JsonKind::object, R"("using")")) {
        is_whole_ = is_whole_ && !object;
        return;
    }
    for (const auto& [name, address] : sorted_members(*object)) {
        add(address, name);
    }
}

ext::SharedExpression AddressReader::expression(Json text, std::string_view key,
                                                const meta::MessageDescription* on) {
    ext::SharedExpression compiled;
    if (!text.is(JsonKind::string)) {
        document_.error(text,
                        fmt::format(R"("{}" is an expression, which is written in quotes)", key));
    } else if (!document_.skips_language(text)) {
        document_.faults.attempt(text.place(), [&] {
            compiled = core::compile(document_.catalog, std::string{text.text()}, readings_, on);
        });
    }
    is_whole_ = is_whole_ && compiled;
    return compiled;
}

}  // namespace troupe::scene

#include "read/binding_reader.hpp"

#include "read/wire_reader.hpp"

#include <fmt/core.h>

namespace troupe::scene {
namespace {

constexpr std::array<std::string_view, 3> binding_keys{"property", "from", "format"};

core::Property target_property(const core::Catalog& catalog, std::string_view name) {
    const core::Property property = catalog.property(name);
    if (property.field->state) {
        throw Error{fmt::format("{} is state, which a binding can read but not write", name)};
    }
    return property;
}

/// Reads "/player:Health.current", or "@weather:wind".
void read_source(const core::Catalog& catalog, std::string_view text, Binding& binding) {
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos || colon == 0) {
        throw Error{R"("from" is a path, a colon and a property, such as )"
                    R"("/player:Health.current" or ".:position")"};
    }
    binding.from = text.substr(0, colon);
    const std::string_view name = text.substr(colon + 1);
    if (!text.starts_with('@')) {
        binding.plan.from = catalog.property(name);
        return;
    }
    const core::Type& type = catalog.subsystem(text.substr(1, colon - 1));
    binding.plan.from = {&type, type.field(name)};
    if (binding.plan.from.field == nullptr) {
        throw Error{core::no_such_field(*type.description, name)};
    }
}

void check_fit(const core::BindingPlan& plan) {
    meta::Field text;
    text.type = &detail::field_type<std::string>;
    const meta::Field& to = *plan.to.field;
    if (plan.format && !may_fit(text, to)) {
        throw Error{fmt::format(R"("format" makes text, which "{}" does not take)", to.name)};
    }
    if (!plan.format && !may_fit(*plan.from.field, to)) {
        throw Error{fmt::format(R"({}.{} is not the kind of value that "{}" takes{})",
                                plan.from.type->name, plan.from.field->name, to.name,
                                may_fit(text, to) ? R"(; add "format": "{}" to make text)" : "")};
    }
}

bool is_skipped(Document& document, Json property, Json from) {
    const std::string_view source = from.text();
    const std::size_t colon = source.find(':');
    return document.skips_property(property, property.text()) ||
           (colon != std::string_view::npos &&
            (source.starts_with('@') ? document.skips_subsystem(from, source.substr(1, colon - 1))
                                     : document.skips_property(from, source.substr(colon + 1))));
}

std::optional<Binding> read_binding(Document& document, Json json) {
    const auto given = document.members(json, binding_keys, [&](Json key) {
        document.unknown_key(key, "a binding", binding_keys);
    });
    const auto& [property, from, format] = given;
    if (!property || !from) {
        document.error(json, R"(a binding needs "property" and "from")");
        return std::nullopt;
    }
    if (is_skipped(document, *property, *from)) {
        return std::nullopt;
    }
    Binding binding{.place = json.place(), .from_place = from->place()};
    const auto read = [&](Json text, std::string_view key, const auto& action) {
        return document.expect(text, JsonKind::string, key) &&
               document.faults.attempt(text.place(), [&] { action(text.text()); });
    };
    const bool has_target = read(*property, R"("property")", [&](std::string_view name) {
        binding.plan.to = target_property(document.catalog, name);
    });
    const bool has_source = read(*from, R"("from")", [&](std::string_view text) {
        read_source(document.catalog, text, binding);
    });
    const bool has_format = !format || read(*format, R"("format")", [&](std::string_view text) {
        binding.plan.format = text;
    });
    const bool whole = has_target && has_source && has_format &&
                       document.faults.attempt(json.place(), [&] { check_fit(binding.plan); });
    return whole ? std::optional{std::move(binding)} : std::nullopt;
}

}  // namespace

void read_bindings(Document& document, Json list, Blueprint& actor) {
    for (const Json json : list) {
        document.faults.throw_if_full();
        if (!document.expect(json, JsonKind::object, "a binding")) {
            continue;
        }
        if (std::optional<Binding> binding = read_binding(document, json)) {
            if (binding->plan.to.field->well_known) {
                actor.add_owner(*binding->plan.to.type);
            }
            actor.bindings.push_back(std::make_shared<const Binding>(std::move(*binding)));
        }
    }
}

}  // namespace troupe::scene

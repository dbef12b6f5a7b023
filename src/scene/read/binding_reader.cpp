#include "read/binding_reader.hpp"

#include "core/parts.hpp"
#include "read/address_reader.hpp"
#include "read/wire_reader.hpp"

#include <fmt/core.h>

namespace troupe::scene {
namespace {

constexpr std::array<std::string_view, 5> binding_keys{"property", "from", "format", "using",
                                                       "value"};

core::Property target_property(const core::Catalog& catalog, std::string_view name) {
    const core::Property property = catalog.property(name);
    if (property.field->state) {
        throw Error{fmt::format("{} is state, which a binding can read but not write", name)};
    }
    return property;
}

void check_fit(const core::BindingPlan& plan) {
    meta::Field text;
    text.type = &detail::field_type<std::string>;
    const meta::Field to = core::described_part(plan.to);
    if (plan.format && !may_fit(text, to)) {
        throw Error{fmt::format(R"("format" makes text, which "{}" does not take)", to.name)};
    }
    if (!plan.format && !plan.value &&
        !may_fit(core::described_part(plan.readings.front().property), to)) {
        throw Error{fmt::format(R"({} is not the kind of value that "{}" takes{})",
                                plan.readings.front().property.name(), to.name,
                                may_fit(text, to) ? R"(; add "format": "{}" to make text)" : "")};
    }
}

std::optional<Binding> read_binding(Document& document, Json json) {
    const auto given = document.members(json, binding_keys, [&](Json key) {
        document.unknown_key(key, "a binding", binding_keys);
    });
    const auto& [property, from, format, uses, value] = given;
    if (!property || from.has_value() == value.has_value() || (uses && !value)) {
        document.error(
            json,
            R"(a binding needs "property" and "from", or else "property" and "value", with or without "using")");
        return std::nullopt;
    }
    if (document.skips_property(*property, property->text())) {
        return std::nullopt;
    }
    Binding binding{.place = json.place()};
    const auto read = [&](Json text, std::string_view key, const auto& action) {
        return document.expect(text, JsonKind::string, key) &&
               document.faults.attempt(text.place(), [&] { action(text.text()); });
    };
    const bool has_target = read(*property, R"("property")", [&](std::string_view name) {
        binding.plan.to = target_property(document.catalog, name);
    });
    AddressReader reader{document, binding.plan.readings, binding.paths};
    if (from) {
        reader.add(*from, {});
    } else {
        reader.add_using(uses);
        binding.plan.value = reader.expression(*value, "value", nullptr);
    }
    const bool has_format = !format || read(*format, R"("format")", [&](std::string_view text) {
        binding.plan.format = text;
    });
    const bool whole = has_target && reader.is_whole() && has_format &&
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

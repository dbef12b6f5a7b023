#include "core/plans.hpp"

#include "reflect/dynamic_type.hpp"

#include <fmt/core.h>

namespace troupe::core {

namespace {

const meta::Field& successor(const meta::Description& type, const meta::Field& field) {
    const meta::Field* found = find_field(type, field.name);
    if (found == nullptr) {
        throw Error{fmt::format(R"({} no longer has "{}")", type.name, field.name)};
    }
    return *found;
}

}  // namespace

void update_plan(WirePlan& plan, const Catalog& catalog) {
    if (!plan.on->dynamic && (plan.send == nullptr || !plan.send->dynamic)) {
        return;
    }
    WirePlan next = plan;
    next.on = &catalog.current(*plan.on);
    next.send = plan.send == nullptr ? nullptr : &catalog.current(*plan.send);
    const meta::MessageDescription& sent = next.send == nullptr ? *next.on : *next.send;
    // A field that is gone need not be written. But a condition on it cannot simply be dropped.
    const auto is_gone = [&sent](const auto& entry) {
        return find_field(sent, entry.first->name) == nullptr;
    };
    std::erase_if(next.with, is_gone);
    std::erase_if(next.copies, is_gone);
    for (const auto& [values, type] : {std::pair{&next.when, next.on}, {&next.with, &sent}}) {
        for (auto& [field, value] : *values) {
            if (const meta::Field* before = std::exchange(field, &successor(*type, *field));
                before != field && !convert(value, *field)) {
                throw Error{fmt::format("{}.{} has changed its type", type->name, field->name)};
            }
        }
    }
    for (auto& [to, from] : next.copies) {
        to = &successor(sent, *to);
        from = &successor(*next.on, *from);
    }
    plan = std::move(next);
}

void update_plan(BindingPlan& plan) {
    const auto present = [](const Property& property) {
        const Type& type = *property.type;
        const bool is_enabled = property.field == type.fields.front();
        return type.description->dynamic && !is_enabled
                   ? &successor(*type.description, *property.field)
                   : property.field;
    };
    std::tie(plan.to.field, plan.from.field) = std::pair{present(plan.to), present(plan.from)};
}

}  // namespace troupe::core

#include "live/comparison.hpp"

#include "core/access.hpp"
#include "read/prefab_library.hpp"

#include <boost/container_hash/hash.hpp>

#include <algorithm>

namespace troupe::scene {
namespace {

template <class Key>
bool same_entry(const std::pair<Key, Value>& a, const std::pair<Key, Value>& b) {
    return a.first == b.first && scene::same(a.second, b.second);
}

bool same_text(const ext::SharedExpression& a, const ext::SharedExpression& b) {
    return a && b ? a->text() == b->text() : a == b;
}

bool same_readings(const std::vector<core::Reading>& a, const std::vector<core::Reading>& b) {
    return std::ranges::equal(a, b, [](const core::Reading& x, const core::Reading& y) {
        return x.name == y.name && x.property == y.property;
    });
}

bool same_pointees(const auto& a, const auto& b) {
    return std::ranges::equal(a, b, [](const auto& x, const auto& y) { return same(*x, *y); });
}

}  // namespace

bool same(const StoredPrefab& a, const StoredPrefab& b) {
    return a.group && b.group ? a.group->file == b.group->file && a.name() == b.name()
                              : !a.group && !b.group && a.file == b.file;
}

bool same(const Value& a, const Value& b) {
    if (a.data().index() != b.data().index()) {
        return a == b;
    }
    if (const auto* prefab = std::get_if<Prefab>(&a.data())) {
        const auto* one = dynamic_cast<const StoredPrefab*>(detail::Access::source(*prefab).get());
        const auto* other = dynamic_cast<const StoredPrefab*>(
            detail::Access::source(std::get<Prefab>(b.data())).get());
        return one != nullptr && other != nullptr ? same(*one, *other) : a == b;
    }
    if (const auto* items = std::get_if<Value::List>(&a.data())) {
        return std::ranges::equal(*items, std::get<Value::List>(b.data()),
                                  [](const Value& x, const Value& y) { return same(x, y); });
    }
    if (const auto* entries = std::get_if<Value::Map>(&a.data())) {
        return std::ranges::is_permutation(*entries, std::get<Value::Map>(b.data()),
                                           same_entry<std::string>);
    }
    return a == b;
}

bool same(const Wire& a, const Wire& b) {
    const auto same_computed = [](const auto& x, const auto& y) {
        return x.name() == y.name() && same_text(x.expression, y.expression);
    };
    return a.to == b.to && a.paths == b.paths && same_readings(a.plan.readings, b.plan.readings) &&
           same_text(a.plan.condition, b.plan.condition) && a.plan.to_field == b.plan.to_field &&
           a.plan.after == b.plan.after &&
           std::ranges::equal(a.plan.computed, b.plan.computed, same_computed) &&
           a.plan.on == b.plan.on && a.plan.send == b.plan.send && a.plan.copies == b.plan.copies &&
           a.plan.everywhere == b.plan.everywhere &&
           std::ranges::equal(a.plan.when, b.plan.when, same_entry<const meta::Field*>) &&
           std::ranges::equal(a.plan.with, b.plan.with, same_entry<const meta::Field*>);
}

bool same(const Binding& a, const Binding& b) {
    return a.paths == b.paths && a.plan.to == b.plan.to && a.plan.format == b.plan.format &&
           same_readings(a.plan.readings, b.plan.readings) && same_text(a.plan.value, b.plan.value);
}

bool same(const core::Tags& a, const core::Tags& b) {
    return a && b ? *a == *b : a == b;
}

bool same_values(const Blueprint& a, const Blueprint& b) {
    return std::ranges::equal(
        a.assignments, b.assignments, [](const Assignment& x, const Assignment& y) {
            return x.type == y.type && x.field == y.field && same(x.value, y.value);
        });
}

bool same_wires(const Blueprint& a, const Blueprint& b) {
    return same_pointees(a.wires, b.wires);
}

bool same_bindings(const Blueprint& a, const Blueprint& b) {
    return same_pointees(a.bindings, b.bindings);
}

bool same(const Blueprint& a, const Blueprint& b) {
    return a.recipe == b.recipe && same_values(a, b) && same(a.tags, b.tags) && same_wires(a, b) &&
           same_bindings(a, b);
}

std::size_t signature_of(const Blueprint& blueprint) {
    // Recipes and fields are made anew when a script changes, but tables and names stay.
    std::size_t sum = boost::hash_value(blueprint.recipe->table);
    for (const Assignment& assignment : blueprint.assignments) {
        // A path may have changed along with the name of the actor that it leads to.
        boost::hash_combine(sum, assignment.field->name);
        boost::hash_combine(sum, assignment.references ? "" : assignment.value.text());
    }
    if (blueprint.tags) {
        boost::hash_combine(sum, *blueprint.tags);
    }
    for (const Child& child : blueprint.children) {
        boost::hash_combine(sum, child.blueprint->name);
    }
    return sum;
}

const Assignment* assignment_to(const std::vector<Assignment>& all, const core::Type& type,
                                const meta::Field& field) {
    const auto found = std::ranges::find_if(all, [&](const Assignment& each) {
        return (each.field->name == field.name || each.field->name == field.was) &&
               (each.type->is(type) || type.is(*each.type));
    });
    return found == all.end() ? nullptr : &*found;
}

}  // namespace troupe::scene

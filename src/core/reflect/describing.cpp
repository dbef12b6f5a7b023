#include <troupe/core/detail/describing.hpp>
#include <troupe/core/error.hpp>
#include <troupe/ext/functions.hpp>

#include "reflect/type_names.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::detail {

namespace {

template <class T>
void put_first(std::vector<T>& own, const std::vector<T>& inherited) {
    own.insert(own.begin(), inherited.begin(), inherited.end());
}

/// A subclass may declare a method of its base again, and it must still run once.
void drop_repeated_methods(meta::BehaviourDescription& type) {
    std::vector<meta::Method> kept;
    for (meta::Method& method : type.methods) {
        const auto same = [&](const meta::Method& other) {
            return other.role == method.role && other.key == method.key;
        };
        if (std::ranges::none_of(kept, same)) {
            kept.push_back(std::move(method));
        }
    }
    type.methods = std::move(kept);
}

}  // namespace

void set_identity(meta::Description& type, std::string_view name, const char* origin,
                  std::size_t size, std::size_t align) {
    type.name = name;
    type.origin = origin;
    type.stock = core::is_stock_origin(origin);
    type.size = static_cast<std::uint32_t>(size);
    type.align = static_cast<std::uint32_t>(align);
}

meta::Field& add_field(meta::Description& type, std::string_view name,
                       const meta::FieldType& field_type, const FieldOptions& options) {
    meta::Field& field = type.fields.emplace_back();
    field.name = name;
    field.doc = options.doc;
    field.was = options.was;
    field.min = options.min;
    field.max = options.max;
    field.type = &field_type;
    field.published = options.published;
    field.replicated = options.replicated;
    field.names = options.names;
    field.declares = options.declares;
    return field;
}

meta::Field& described_field(meta::Description& type, std::string_view name) {
    const auto found = std::ranges::find(type.fields, name, &meta::Field::name);
    if (found == type.fields.end()) {
        throw Error{fmt::format("{} refers to a field \"{}\" that it has not yet described",
                                core::source_name(type), name)};
    }
    return *found;
}

void add_function(meta::BehaviourDescription& type, std::string_view signature,
                  std::string_view doc, std::span<const meta::FieldType* const> parameters,
                  meta::Function function) {
    auto words = [rest = signature]() mutable {
        constexpr std::string_view marks = "(), ";
        rest.remove_prefix(std::min(rest.find_first_not_of(marks), rest.size()));
        const std::string_view word = rest.substr(0, rest.find_first_of(marks));
        rest.remove_prefix(word.size());
        return word;
    };
    function.name = words();
    function.doc = doc;
    bool named = true;
    for (const meta::FieldType* parameter : parameters) {
        const std::string_view word = words();
        named = named && !word.empty();
        meta::Field& field = function.parameters.emplace_back();
        field.name = word.substr(0, word.find('?'));
        field.type = parameter;
        function.required = word.ends_with('?') ? function.required : function.parameters.size();
    }
    if (!named || !words().empty()) {
        throw Error{fmt::format(R"({} exposes "{}", which must name {} parameters)",
                                core::source_name(type), signature, parameters.size())};
    }
    type.functions.push_back(std::move(function));
}

void inherit(meta::BehaviourDescription& type, const meta::BehaviourDescription& base,
             bool keep_phase) {
    if (type.base != nullptr) {
        throw Error{fmt::format("{} extends both {} and {}; a behaviour has one base",
                                core::source_name(type), type.base->name, base.name)};
    }
    type.base = &base;
    put_first(type.fields, base.fields);
    put_first(type.needs, base.needs);
    put_first(type.before, base.before);
    put_first(type.after, base.after);
    put_first(type.methods, base.methods);
    put_first(type.sends, base.sends);
    put_first(type.checks, base.checks);
    put_first(type.interfaces, base.interfaces);
    put_first(type.functions, base.functions);
    put_first(type.gizmos, base.gizmos);
    put_first(type.diagrams, base.diagrams);
    if (type.entries.empty()) {
        type.entries = base.entries;
    }
    if (type.authority == meta::Authority::automatic) {
        type.authority = base.authority;
    }
    if (!keep_phase) {
        type.phase = base.phase;
    }
    if (type.doc.empty()) {
        type.doc = base.doc;
    }
    if (type.well_known_rank == 0) {
        type.well_known_rank = base.well_known_rank;
    }
    if (type.unfolds.empty()) {
        type.unfolds = base.unfolds;
        type.unfolded = base.unfolded;
    }
}

const meta::MessageDescription& build(void (*describe)(meta::MessageDescription&)) {
    meta::MessageDescription type;
    describe(type);
    return meta::intern(std::move(type));
}

const meta::BehaviourDescription& build(void (*describe)(meta::BehaviourDescription&)) {
    meta::BehaviourDescription type;
    describe(type);
    drop_repeated_methods(type);
    return meta::intern(std::move(type));
}

}  // namespace troupe::detail

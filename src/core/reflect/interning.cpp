// Every shared library builds its own description of a type that it uses. Interning merges the
// copies, so that one type has one address and one id in the whole process.

#include <troupe/core/error.hpp>

#include "core/catalog.hpp"
#include "os/mangled_names.hpp"
#include "reflect/dynamic_type.hpp"
#include "reflect/type_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

namespace troupe {

namespace {

using meta::BehaviourDescription;
using meta::Field;
using meta::MessageDescription;
using meta::Method;

/// Ids are kept in 16 bits.
constexpr std::size_t most_types = 65536;

[[noreturn]] void refuse(const meta::Description& type, std::string_view fault) {
    throw Error{fmt::format("the description of {} {}", core::source_name(type), fault)};
}

void check_common(const meta::Description& type) {
    if (type.name.empty()) {
        refuse(type, "has no name; give it one with type.name(\"...\")");
    }
    if (type.name.starts_with(core::stock_prefix)) {
        refuse(type, fmt::format("has the name \"{}\", but \"{}\" is kept for stock types",
                                 type.name, core::stock_prefix));
    }
    for (const Field& field : type.fields) {
        if (field.name.empty() || field.type == nullptr) {
            refuse(type, "has a field with no name or no type");
        }
        if (std::ranges::count(type.fields, field.name, &Field::name) > 1) {
            refuse(type, fmt::format("has two fields called \"{}\"", field.name));
        }
        if (field.min && field.max && *field.min > *field.max) {
            refuse(type, fmt::format("gives \"{}\" a min above its max", field.name));
        }
    }
}

void check_figures(const BehaviourDescription& type) {
    const auto require = [&](const char* figure, std::initializer_list<std::string_view> names) {
        for (const std::string_view name : names) {
            if (!name.empty() && std::ranges::count(type.fields, name, &Field::name) == 0) {
                refuse(type,
                       fmt::format(R"(has a {} that names "{}", which is not one of its fields)",
                                   figure, name));
            }
        }
    };
    for (const Gizmo& it : type.gizmos) {
        require("gizmo",
                {it.radius, it.size, it.length, it.angle, it.offset, it.axis, it.min, it.max,
                 it.value, std::string_view{it.when}.substr(0, it.when.find('='))});
    }
    for (const Diagram& it : type.diagrams) {
        require("diagram", {it.nodes, it.edges, it.active});
    }
}

void check_behaviour(const BehaviourDescription& type) {
    check_figures(type);
    if (type.subsystem && type.parallel) {
        refuse(type, "is a subsystem, which has only one update and so cannot be parallel");
    }
    for (const Field& field : type.fields) {
        if (field.name == "type" || field.name == "enabled") {
            refuse(type, fmt::format("has a field \"{}\", which every behaviour already has; "
                                     "choose another name",
                                     field.name));
        }
        if (field.name.find('.') != std::string::npos) {
            refuse(type, fmt::format("has a field \"{}\", but a dot parts a type from its property",
                                     field.name));
        }
    }
    for (const Method& method : type.methods) {
        if (method.message == nullptr && method.role != Method::Role::listener) {
            refuse(type, "handles or wraps AnyMessage, which only `listens` can take");
        }
    }
}

bool same_type(const meta::FieldType* a, const meta::FieldType* b) {
    if (a == nullptr || b == nullptr) {
        return a == b;
    }
    return a->kind == b->kind && a->is_signed == b->is_signed && a->count == b->count &&
           a->size == b->size && same_type(a->element, b->element);
}

bool same_field(const Field& a, const Field& b) {
    const bool is_member = a.address != nullptr;
    // A member's context is its offset. An accessor's holds addresses, which differ by library.
    return a.name == b.name && a.state == b.state && same_type(a.type, b.type) &&
           is_member == (b.address != nullptr) && (!is_member || a.context == b.context);
}

bool same_method(const Method& a, const Method& b) {
    return a.role == b.role && a.message == b.message && a.key == b.key && a.context == b.context;
}

bool same_layout(const meta::Description& a, const meta::Description& b) {
    return a.origin == b.origin && a.dynamic == b.dynamic && a.stock == b.stock &&
           a.size == b.size && a.align == b.align &&
           std::ranges::equal(a.fields, b.fields, same_field);
}

bool same(const MessageDescription& a, const MessageDescription& b) {
    return same_layout(a, b) && a.trivial == b.trivial;
}

bool same(const BehaviourDescription& a, const BehaviourDescription& b) {
    return !os::is_file_local(a.origin) && same_layout(a, b) && a.base == b.base &&
           a.needs.size() == b.needs.size() &&
           std::ranges::equal(a.methods, b.methods, same_method);
}

template <class T>
class Interned {
public:
    static const T& add(T type) {
        // Never destroyed, because a static world may outlast any other static.
        static auto* const all = new Interned;
        return all->find_or_insert(std::move(type));
    }

    static const T& with_id(std::uint32_t id) { return *by_id[id].load(std::memory_order_acquire); }

private:
    const T& find_or_insert(T type) {
        const std::scoped_lock lock{mutex_};
        for (auto [entry, end] = by_name_.equal_range(type.name); entry != end; ++entry) {
            if (same(entry->second, type)) {
                return entry->second;
            }
        }
        if (by_name_.size() == most_types) {
            refuse(type, fmt::format("is past the limit of {} types in a process", most_types));
        }
        type.id = static_cast<std::uint32_t>(by_name_.size());
        std::string name = type.name;
        const T& kept = by_name_.emplace(std::move(name), std::move(type))->second;
        by_id[kept.id].store(&kept, std::memory_order_release);
        return kept;
    }

    static constinit inline std::array<std::atomic<const T*>, most_types> by_id{};
    std::mutex mutex_;
    std::multimap<std::string, T> by_name_;
};

}  // namespace

const MessageDescription& meta::intern(MessageDescription type) {
    core::check_description(type);
    return Interned<MessageDescription>::add(std::move(type));
}

const BehaviourDescription& meta::intern(BehaviourDescription type) {
    core::check_description(type);
    return Interned<BehaviourDescription>::add(std::move(type));
}

void core::check_description(const MessageDescription& type) {
    check_common(type);
}

void core::check_description(const BehaviourDescription& type) {
    check_common(type);
    check_behaviour(type);
}

const MessageDescription& core::message_with_id(std::uint32_t id) {
    return Interned<MessageDescription>::with_id(id);
}

}  // namespace troupe

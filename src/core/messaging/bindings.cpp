#include "core/parts.hpp"
#include "world/engine.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace troupe::core {
namespace {

/// Null if the actor lacks the property's behaviour.
Behaviour* owner_of(Actor actor, const Property& property) {
    const int place = actor.alive() ? table_of(actor).place(*property.type->description) : -1;
    return place < 0 ? nullptr : &ext::behaviour_at(actor, static_cast<std::size_t>(place));
}

/// Empty if the source lacks the property's behaviour.
std::optional<Value> value_of(const Reading& reading) {
    const Behaviour* owner = owner_of(reading.source, reading.property);
    if (owner == nullptr) {
        return std::nullopt;
    }
    return part_of(reading.property, read_field(*reading.property.field, owner));
}

/// Empty while the binding has nothing to copy.
std::optional<Value> value_of(World& world, const Binder& binder) {
    const BindingPlan& plan = binder.plan;
    if (!plan.value) {
        return value_of(plan.readings.front());
    }
    std::vector<Value> values;
    for (const Reading& reading : plan.readings) {
        std::optional<Value> value = value_of(reading);
        if (!value) {
            return std::nullopt;
        }
        values.push_back(std::move(*value));
    }
    const bool is_whole = !plan.format && plan.to.part.empty();
    return plan.value->value(world, {.actor = binder.holder, .values = values},
                             is_whole ? *plan.to.field->type : field_type<Value>);
}

std::string formatted(const std::string& format, const Value& value) {
    const auto apply = [&](const auto& held) {
        using Held = std::decay_t<decltype(held)>;
        if constexpr (std::is_floating_point_v<Held>) {
            return fmt::format(fmt::runtime(format), held);
        } else if constexpr (std::is_integral_v<Held> && !std::is_same_v<Held, bool>) {
            try {
                return fmt::format(fmt::runtime(format), held);
            } catch (const fmt::format_error&) {
                return fmt::format(fmt::runtime(format), static_cast<double>(held));
            }
        } else {
            return fmt::format(fmt::runtime(format), value.text());
        }
    };
    try {
        return std::visit(apply, value.data());
    } catch (const fmt::format_error& error) {
        throw Error{fmt::format(
            R"(the format "{}" does not fit ({}); write {{}} for the value, or {{:.1f}} for a )"
            "number with one decimal",
            format, error.what())};
    }
}

}  // namespace

void Bindings::check_widths(std::string_view format) {
    constexpr int most_digits = 3;
    int digits = 0;
    bool inside = false;
    for (std::size_t at = 0; at < format.size(); ++at) {
        const char letter = format[at];
        if (!inside && format.substr(at).starts_with("{{")) {
            ++at;
            continue;
        }
        if (inside && letter == '{') {
            throw Error{"a width or precision in a format must be written as a number"};
        }
        inside = letter == '{' || (inside && letter != '}');
        digits = inside && letter >= '0' && letter <= '9' ? digits + 1 : 0;
        if (digits > most_digits) {
            throw Error{"a width or precision in a format has at most three digits"};
        }
    }
}

void Bindings::check(const Binder& binder) {
    const BindingPlan& plan = binder.plan;
    require_property(binder.holder, plan.to);
    for (const Reading& reading : plan.readings) {
        require_property(reading.source, reading.property);
    }
    check_widths(plan.format.value_or(""));
    // For an expression, or a source in another lane, the format is checked at the first copy.
    if (plan.format && !plan.value && !lane_of(plan.readings.front().source)->hidden()) {
        if (const std::optional<Value> value = value_of(plan.readings.front());
            value && !value->is_null()) {
            formatted(*plan.format, *value);
        }
    }
}

void Bindings::remove_if(const std::function<bool(Binder&)>& chosen) {
    std::vector<LiveBinding> kept;
    std::size_t copied = 0;
    for (std::size_t index = 0; index < bindings_.size(); ++index) {
        if (bindings_[index].exists() && !chosen(bindings_[index])) {
            kept.push_back(std::move(bindings_[index]));
            copied += index < copied_ ? 1 : 0;
        }
    }
    bindings_ = std::move(kept);
    copied_ = copied;
}

void Bindings::copy_all() {
    copied_ = 0;
    std::erase_if(bindings_, [](const LiveBinding& each) { return !each.exists(); });
    copy_new();
}

void Bindings::copy_from(std::size_t first) {
    {
        const Callbacks::Deferral deferral{engine_.main().callbacks()};
        // A setter may spawn actors with bindings, so the vector can move.
        const std::size_t count = copied_ = bindings_.size();
        for (std::size_t index = first; index < count; ++index) {
            try {
                copy(index);
                bindings_[index].failing = false;
            } catch (...) {
                if (LiveBinding& binding = bindings_[index];
                    !std::exchange(binding.failing, true)) {
                    engine_.log().report_exception(fmt::format("{}: the binding of {} is refused",
                                                               binding.holder.path(),
                                                               binding.plan.to.field->name));
                }
            }
        }
    }
    engine_.main().lifecycle().settle();
}

void Bindings::copy(std::size_t index) {
    LiveBinding& binding = bindings_[index];
    const meta::Field& field = *binding.plan.to.field;
    Behaviour* to = owner_of(binding.holder, binding.plan.to);
    if (to == nullptr) {
        return;
    }
    std::optional<CauseScope> cause_scope;
    if (engine_.sharing().is_client()) {
        if (engine_.sharing().policy().leaves_binding_to_host(binding.holder, field)) {
            return;
        }
        const bool reads_replica =
            std::ranges::any_of(binding.plan.readings, [this](const Reading& each) {
                return engine_.sharing().policy().is_replica(each.source);
            });
        cause_scope.emplace(reads_replica ? Cause::host : Cause::this_peer);
    }
    std::optional<Value> found = value_of(engine_.world(), binding);
    if (!found) {
        return;
    }
    Value& value = *found;
    if (binding.plan.format) {
        if (binding.text.is_null() || value != binding.formatted) {
            binding.text = value.is_null() ? std::string{} : formatted(*binding.plan.format, value);
            binding.formatted = value;
        }
        value = binding.text;
    }
    const Value before = read_field(field, to);
    if (!binding.plan.to.part.empty()) {
        value = with_part(binding.plan.to, before, value);
    }
    // An equal value is not written, so that a still world stays still. An expression's value may
    // be equal only once it has the field's form.
    if (value == before) {
        return;
    }
    CodeSource source{engine_.world()};
    check_value(field, value, source);
    const bool is_copy = !binding.plan.value && binding.plan.to.part.empty();
    if (is_copy || value != before) {
        write_field(field, to, value, binding.holder);
    }
}

}  // namespace troupe::core

#include "create/builder.hpp"

#include <troupe/ext/field_storage.hpp>
#include "core/module_names.hpp"
#include "core/parts.hpp"
#include "core/values.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::scene {
namespace {

/// A hint scans all the siblings, so only the first few faults get a hint.
constexpr unsigned max_hints = 20;

bool climbs_out(Actor holder, std::string_view path) {
    for (; holder && (path == ".." || path.starts_with("../")); holder = holder.parent()) {
        path.remove_prefix(std::min<std::size_t>(path.size(), 3));
    }
    return !holder;
}

/// A `Set` takes an untyped value, so any path left in it would be resolved from the receiver.
core::WirePlan with_paths_followed(const Wire& wire, Actor holder) {
    meta::Field bare;
    bare.type = core::described_part(wire.sets).type;
    bare.address = [](const meta::Field&, void* object) { return object; };
    core::WirePlan plan = wire.plan;
    for (auto& [field, value] : plan.with) {
        if (field->name == "value") {
            const ext::FieldStorage storage{*bare.type};
            ext::write_field(bare, storage.data(), value, holder);
            value = ext::read_field(bare, storage.data());
        }
    }
    return plan;
}

}  // namespace

std::string hint_for(const World& world, Actor holder, std::string_view path) {
    if (path.starts_with('@')) {
        return core::module_hint_for_path(core::catalog_of(world), path);
    }
    const std::size_t name = path.rfind('/') + 1;
    const std::string_view above = path.substr(0, name == 0 ? 0 : name - 1);
    const std::vector<Actor> siblings = name == 1 && above.empty()
                                            ? world.roots()
                                            : holder.find(name == 0 ? "." : above).children();
    std::vector<std::string> names;
    names.reserve(siblings.size());
    for (const Actor sibling : siblings) {
        names.push_back(sibling.name());
    }
    return core::suggestion(path.substr(name),
                            std::vector<std::string_view>{names.begin(), names.end()});
}

void Builder::make_instances(const Blueprint& top, std::size_t count, Actor parent,
                             std::string_view name, const core::Tags& tags, std::string_view lane) {
    create_afresh(top, count, parent, name, tags, lane);
    fill_copies(faults_.failed() ? 1 : count);
}

bool Builder::has_run_users_setters() const {
    const auto is_users = [](const Assignment& assignment) {
        return assignment.field->address == nullptr && !assignment.type->description->stock;
    };
    return std::ranges::any_of(made_, [&](const Made& made) {
        return std::ranges::any_of(made.blueprint->assignments, is_users);
    });
}

void Builder::fill_copies(std::size_t copies) {
    const std::size_t stride = made_.size() / copies;
    bool connects = false;
    for (std::size_t first = 0; first < stride; ++first) {
        prefetch_ahead(made_, first, &Made::blueprint);
        const Blueprint& blueprint = *made_[first].blueprint;
        for (const Assignment& assignment : blueprint.assignments) {
            fill_column(assignment, first, stride);
        }
        faults_.throw_if_full();
        connects = connects || !blueprint.wires.empty() || !blueprint.bindings.empty();
    }
    for (std::size_t index = 0; connects && index < made_.size(); ++index) {
        connect(*made_[index].blueprint, made_[index].actor);
    }
}

void Builder::fill_column(const Assignment& assignment, std::size_t first, std::size_t stride) {
    const meta::BehaviourDescription& type = *assignment.type->description;
    const meta::Field& field = *assignment.field;
    const core::PlainValue plain{field, assignment.value};
    // The behaviours are all found before any is written, so that the searches overlap.
    std::array<Behaviour*, core::most_at_once> owners;
    std::size_t count = 0;
    for (std::size_t index = first; index < made_.size(); index += stride) {
        owners[count++] = core::living_behaviour(made_[index].actor, type);
    }
    for (Behaviour* owner : std::span{owners}.first(count)) {
        // A set-up or a setter may have changed the actor's behaviours, or destroyed it.
        if (owner != nullptr && plain) {
            faults_.attempt(assignment.place, [&] { plain.write(field, owner); });
        } else if (owner != nullptr) {
            fill_field(assignment, *owner);
        }
    }
}

void Builder::fill_field(const Assignment& assignment, Behaviour& owner) {
    if (fallback_ && assignment.references) {
        Assignment resolved = assignment;
        apply_fallback(owner.actor(), resolved.value, *resolved.field);
        set(resolved, owner);
    } else {
        set(assignment, owner);
    }
}

void Builder::connect(const Blueprint& blueprint, Actor actor) {
    for (const auto& wire : blueprint.wires) {
        if (fallback_ && (wire->references || wire->sets_references)) {
            join(with_fallback(actor, *wire), actor);
        } else {
            join(*wire, actor);
        }
    }
    for (const auto& binding : blueprint.bindings) {
        if (core::BindingPlan plan = binding->plan;
            follow_all(actor, binding->paths, plan.readings)) {
            faults_.attempt(binding->place, [&] { batch_.bind(actor, std::move(plan)); });
        }
    }
    faults_.throw_if_full();
}

void Builder::set(const Assignment& assignment, Behaviour& behaviour) {
    if (assignment.references) {
        const auto* path = std::get_if<std::string>(&assignment.value.data());
        if (path != nullptr ? !follow(behaviour.actor(), *path, assignment.place)
                            : paths_ != Paths::strict) {
            return;
        }
    }
    assign(assignment, behaviour, faults_);
}

void Builder::join(const Wire& wire, Actor holder) {
    const Actor target = follow(holder, wire.to, wire.to_place);
    if (!target || (paths_ != Paths::strict && wire.references)) {
        return;
    }
    // The reader has already refused ".".
    if (paths_ == Paths::strict && target == holder && wire.plan.send == nullptr &&
        wire.to != ".") {
        faults_.error(wire.to_place, R"(this wire would send its message to itself for ever; give )"
                                     R"(it another "to", or a "send")");
        return;
    }
    faults_.attempt(wire.place, [&] {
        if (!wire.sets_references && wire.paths.empty()) {
            batch_.wire(holder, target, wire.plan);
        } else if (core::WirePlan plan =
                       wire.sets_references ? with_paths_followed(wire, holder) : wire.plan;
                   follow_all(holder, wire.paths, plan.readings)) {
            batch_.wire(holder, target, plan);
        }
    });
}

bool Builder::follow_all(Actor holder, const std::vector<WrittenPath>& paths,
                         std::vector<core::Reading>& readings) {
    bool found = true;
    for (std::size_t index = 0; index < paths.size(); ++index) {
        core::Reading& reading = readings[index];
        reading.source = follow(holder, paths[index].text, paths[index].place);
        found = reading.source && found;
    }
    return found;
}

void Builder::skip_outside_paths() {
    set_fallback([this](std::size_t holder, std::string_view path) {
        const bool outside = path.starts_with('/') || climbs_out(made_[holder].actor, path);
        return outside ? std::optional{Actor{}} : std::nullopt;
    });
}

std::optional<Actor> Builder::fallback(Actor holder, std::string_view path) const {
    // The actors were made in one lane, so they are sorted by id.
    const auto made = std::ranges::lower_bound(made_, holder, std::less{}, &Made::actor);
    return made != made_.end() ? fallback_(made - made_.begin(), path) : std::nullopt;
}

void Builder::apply_fallback(Actor holder, Value& value, const meta::Field& field) const {
    replace_paths(value, field, [&](std::string_view path) {
        return holder.find(path) ? std::nullopt : fallback(holder, path);
    });
}

Wire Builder::with_fallback(Actor holder, Wire wire) const {
    for (auto& [field, value] : wire.plan.when) {
        apply_fallback(holder, value, *field);
    }
    for (auto& [field, value] : wire.plan.with) {
        const bool set = wire.sets_references && field->name == "value";
        apply_fallback(holder, value, set ? core::described_part(wire.sets) : *field);
    }
    return wire;
}

Actor Builder::follow(Actor holder, const std::string& path, const Place& place) {
    const Actor found = holder.find(path);
    if (const std::optional<Actor> meant =
            !found && fallback_ ? fallback(holder, path) : std::nullopt) {
        return *meant;
    }
    const bool outside =
        !found && paths_ != Paths::strict && (path.starts_with('/') || climbs_out(holder, path));
    if (found || (outside && (paths_ == Paths::prefab_alone || !path.starts_with('/')))) {
        return found;
    }
    const std::string hint = hints_++ < max_hints ? hint_for(world_, holder, path) : "";
    if (outside) {
        faults_.warn(place, fmt::format(R"(this prefab cannot be spawned until there is an actor )"
                                        R"(at "{}"{})",
                                        path, hint));
    } else {
        faults_.error(place, fmt::format(R"(there is no actor at "{}", seen from {}{})", path,
                                         holder.path(), hint));
    }
    return {};
}

void Builder::check_wires() {
    for (const auto& [blueprint, actor] : made_) {
        for (const auto& wire : blueprint->wires) {
            const Actor target = wire->plan.to_field == nullptr ? actor.find(wire->to) : Actor{};
            const meta::MessageDescription& sent = wire->plan.sent();
            const core::Type* owner = wire->sets.type;
            const meta::Field* field = wire->sets.field;
            if (target && owner != nullptr && !field->well_known &&
                core::table_of(target).place(*owner->description) < 0) {
                faults_.warn(wire->to_place, fmt::format(R"("{}" has no {}, so "{}" cannot be set)",
                                                         wire->to, owner->name, field->name));
            } else if (target && owner != nullptr) {
                faults_.attempt(wire->place, [&] { core::require_property(target, wire->sets); });
            }
            if (!target || core::takes(target, sent)) {
                continue;
            }
            std::string takers;
            for (const core::Type* type : core::catalog_of(world_).handlers(sent)) {
                takers += (takers.empty() ? "; it is taken by " : ", ") +
                          (type->description->subsystem ? "@" + type->name : type->name);
            }
            faults_.warn(wire->to_place, fmt::format(R"(nothing on "{}" handles {}{})", wire->to,
                                                     sent.name, takers));
        }
    }
}

std::vector<std::pair<Actor, std::string>> Builder::held_scenes() const {
    std::vector<std::pair<Actor, std::string>> held;
    for (const auto& [blueprint, actor] : made_) {
        for (const Assignment& assignment : blueprint->assignments) {
            const auto* file = std::get_if<std::string>(&assignment.value.data());
            if (assignment.field->holds_scene && actor && file != nullptr && !file->empty()) {
                held.emplace_back(actor, *file);
            }
        }
    }
    return held;
}

void replace_paths(Value& value, const meta::Field& field,
                   const std::function<std::optional<Actor>(std::string_view)>& find) {
    ext::walk(value, field, [&](const ext::ValuePart& part) {
        const auto* path = std::get_if<std::string>(&part.value.data());
        if (const auto meant = path != nullptr && part.type.kind == meta::Kind::actor
                                   ? find(*path)
                                   : std::nullopt) {
            part.value = *meant;
        }
        return true;
    });
}

void assign(const Assignment& assignment, Behaviour& behaviour, Faults& faults) {
    faults.attempt(assignment.place, [&] {
        ext::write_field(*assignment.field, &behaviour, assignment.value, behaviour.actor());
    });
}

}  // namespace troupe::scene

#include "inspect/diagnosis.hpp"

#include <troupe/scene/report.hpp>

#include "core/actors.hpp"
#include "core/scene_services.hpp"
#include "core/values.hpp"
#include "core/worlds.hpp"
#include "report/tables.hpp"
#include "save/saves.hpp"

#include <troupe/core/findings.hpp>
#include <troupe/ext/checks.hpp>

#include <fmt/core.h>

namespace troupe::scene {
namespace {

/// Knows which names a message can hold when it reaches an actor.
class NameCheck {
public:
    NameCheck(const Builder& builder, Placement placement, Faults& faults)
        : placement_{placement}, faults_{faults} {
        for (const auto& [blueprint, actor] : builder.all_made()) {
            for (const auto& wire : blueprint->wires) {
                if (wire->plan.to_field != nullptr) {
                    sent_anywhere_.insert(&wire->plan.sent());
                }
                relays_.emplace(actor.find(wire->to), std::pair{actor, wire.get()});
            }
        }
    }

    void check(Actor receiver, const meta::MessageDescription& type, const meta::Field& field,
               const Value& value, const Place& place) const {
        const auto* name = std::get_if<std::string>(&value.data());
        if (field.names == nullptr || name == nullptr || placement_ == Placement::unknown ||
            sent_anywhere_.contains(&type)) {
            return;
        }
        const std::optional<std::set<std::string>> known = names_at(receiver, type, field);
        if (known && !known->contains(*name)) {
            const std::vector<std::string_view> names{known->begin(), known->end()};
            faults_.warn(place, fmt::format(R"(no {} here has the {} "{}"{})", type.name,
                                            field.name, *name, core::suggestion(*name, names)));
        }
    }

    [[nodiscard]] bool may_get(Actor actor, const meta::MessageDescription& type) const {
        const auto sends = [&type](const core::Type* each) {
            return std::ranges::count(each->description->sends, &type) > 0;
        };
        const auto knows = [&](const core::Type* each) {
            return sends(each) || std::ranges::count(each->description->methods, &type,
                                                     &meta::Method::message) > 0;
        };
        const auto [first, end] = relays_.equal_range(actor);
        return placement_ != Placement::placed || type.dynamic || sent_anywhere_.contains(&type) ||
               std::ranges::any_of(core::table_of(actor).types, knows) ||
               std::ranges::any_of(core::catalog_of(*core::world_of(actor)).subsystems(), sends) ||
               std::any_of(first, end, [&type](const auto& relay) {
                   return &relay.second.second->plan.sent() == &type;
               });
    }

private:
    /// The names in the actor's own messages, and in those that wires relay to it. Returns nothing
    /// if any name is possible.
    [[nodiscard]] std::optional<std::set<std::string>> names_at(
        Actor receiver, const meta::MessageDescription& type, const meta::Field& field) const {
        std::optional<std::set<std::string>> all;
        std::vector<Actor> sources{receiver};
        std::set<Actor> seen{receiver};
        for (std::size_t index = 0; index < sources.size(); ++index) {
            const Actor source = sources[index];
            if (const auto own = field.names(*core::world_of(source), source)) {
                (all ? *all : all.emplace()).insert(own->begin(), own->end());
            }
            for (auto [each, end] = relays_.equal_range(source); each != end; ++each) {
                const auto& [holder, wire] = each->second;
                const core::WirePlan& plan = wire->plan;
                if (&plan.sent() != &type) {
                    continue;
                }
                if (!plan.forwards()) {
                    return std::nullopt;
                }
                if (seen.insert(holder).second) {
                    sources.push_back(holder);
                }
            }
        }
        return all;
    }

    Placement placement_;
    Faults& faults_;
    /// Wires with their holders, keyed by the wire's target.
    std::multimap<Actor, std::pair<Actor, const Wire*>> relays_;
    /// The messages that some wire sends to an actor that a message names.
    std::set<const meta::MessageDescription*> sent_anywhere_;
};

/// An actor or a subsystem, with the places in the files that describe it.
struct Subject {
    Actor actor;
    const std::vector<Assignment>& assignments;
    const Place& place;
};

/// Reports one behaviour's findings at their places in the files.
class LocatedFindings final : public Findings {
public:
    LocatedFindings(const Subject& subject, const core::Type& type, const NameCheck& names,
                    Placement placement, Faults& faults)
        : subject_{subject}, type_{type}, names_{names}, placement_{placement}, faults_{faults} {}

    void error(std::string_view text, std::string_view property) override {
        faults_.error(place_of(property), with_type(text));
    }
    void warn(std::string_view text, std::string_view property) override {
        faults_.warn(place_of(property), with_type(text));
    }
    void check_names(const meta::MessageDescription& message, const Value& when,
                     std::string_view property, Actor receiver) override {
        for (const meta::Field& field : message.fields) {
            if (const Value* value = when.find(field.name)) {
                names_.check(receiver ? receiver : subject_.actor, message, field, *value,
                             place_of(property));
            }
        }
    }
    [[nodiscard]] bool may_get(Actor actor,
                               const meta::MessageDescription& message) const override {
        return names_.may_get(actor, message);
    }
    [[nodiscard]] bool placed() const override { return placement_ == Placement::placed; }

private:
    [[nodiscard]] std::string with_type(std::string_view text) const {
        return text.find(type_.name) != std::string_view::npos
                   ? std::string{text}
                   : fmt::format("{}: {}", type_.name, text);
    }

    [[nodiscard]] const Place& place_of(std::string_view property) const {
        for (const Assignment& assignment : subject_.assignments) {
            if (type_.is(*assignment.type) && assignment.field->name == property) {
                return assignment.place;
            }
        }
        return subject_.place;
    }

    const Subject& subject_;
    const core::Type& type_;
    const NameCheck& names_;
    Placement placement_;
    Faults& faults_;
};

void run_declared_checks(const Subject& subject, const NameCheck& names, Placement placement,
                         Faults& faults) {
    const core::Table& table = core::table_of(subject.actor);
    for (std::size_t place = 0; place < table.types.size(); ++place) {
        LocatedFindings findings{subject, *table.types[place], names, placement, faults};
        for (const auto check : table.types[place]->description->checks) {
            try {
                check(ext::behaviour_at(subject.actor, place), findings);
            } catch (const std::exception& failure) {
                findings.error(failure.what(), {});
            }
        }
    }
}

class LocatedScene final : public ext::CheckedScene {
public:
    LocatedScene(const Builder& builder, Place file, Faults& faults)
        : builder_{builder}, actors_{builder.actors()}, file_{std::move(file)}, faults_{faults} {}

    [[nodiscard]] std::span<const Actor> actors() const override { return actors_; }

    void report(Severity severity, Actor actor, std::string_view text,
                std::string_view property) override {
        const Place& place = place_of(builder_.blueprint_of(actor), property);
        severity == Severity::error ? faults_.error(place, std::string{text})
                                    : faults_.warn(place, std::string{text});
    }

private:
    [[nodiscard]] const Place& place_of(const Blueprint* blueprint,
                                        std::string_view property) const {
        if (blueprint == nullptr) {
            return file_;
        }
        for (const Assignment& each : blueprint->assignments) {
            if (property == each.type->name + '.' + each.field->name ||
                (each.field->well_known && property == each.field->name)) {
                return each.place;
            }
        }
        return blueprint->place;
    }

    const Builder& builder_;
    std::vector<Actor> actors_;
    Place file_;
    Faults& faults_;
};

/// Only strings are tried, since only they can be misspelt. Other setters may act on the world.
void try_set(Actor target, const core::Property& property, const Value& value, const Place& place,
             Faults& faults) {
    const int owner = target ? core::table_of(target).place(*property.type->description) : -1;
    if (owner < 0 || property.field->type->kind != meta::Kind::string) {
        return;
    }
    Behaviour& behaviour = ext::behaviour_at(target, owner);
    const Value before = ext::read_field(*property.field, &behaviour);
    try {
        ext::write_field(*property.field, &behaviour, value, target);
    } catch (const std::exception& refusal) {
        faults.warn(place, fmt::format("this Set would be refused: {}", refusal.what()));
        return;
    }
    Faults{}.attempt(place, [&] { ext::write_field(*property.field, &behaviour, before, target); });
}

/// A game's own message may have taken the name of a stock message that the actor deals in.
void check_taken_name(Actor actor, const meta::MessageDescription& own, const Place& place,
                      Faults& faults) {
    if (!own.dynamic || !actor) {
        return;
    }
    const auto is_stock = [&own](const meta::MessageDescription* other) {
        return other != nullptr && other->stock && other->name == own.name;
    };
    for (const core::Type* type : core::table_of(actor).types) {
        const meta::BehaviourDescription& behaviour = *type->description;
        if (std::ranges::any_of(behaviour.sends, is_stock) ||
            std::ranges::any_of(behaviour.methods, is_stock, &meta::Method::message)) {
            faults.warn(
                place,
                fmt::format(
                    R"(this {0} is the game's own message, and the one that {1} knows is now "troupe.{0}"; write that, or give yours another name)",
                    own.name, type->name));
            return;
        }
    }
}

void check_handled_names(Actor actor, const Place& place, Faults& faults) {
    for (const core::Type* type : core::table_of(actor).types) {
        for (const meta::Method& method : type->description->methods) {
            if (method.message != nullptr) {
                check_taken_name(actor, *method.message, place, faults);
            }
        }
    }
}

void check_set_name(Actor holder, const meta::Field& field, const Value& value, const Place& place,
                    Faults& faults) {
    const auto* name = std::get_if<std::string>(&value.data());
    if (field.names == nullptr || field.declares || name == nullptr || name->empty()) {
        return;
    }
    const auto known = field.names(*core::world_of(holder), {});
    if (known && std::ranges::find(*known, *name) == known->end()) {
        const std::vector<std::string_view> names{known->begin(), known->end()};
        faults.warn(place, fmt::format(R"(there is no {} "{}"{})", field.name, *name,
                                       core::suggestion(*name, names)));
    }
}

/// A row that goes astray would be noticed only after a trainee's whole run.
void check_append(const Wire& wire, Faults& faults) {
    const core::WirePlan& plan = wire.plan;
    if (plan.send != &ext::description_of<report::Append>()) {
        return;
    }
    const auto is_given = [&plan](std::string_view name, const auto& is_right) {
        const auto has_name = [name](const auto& each) { return each.first->name == name; };
        const auto found = std::ranges::find_if(plan.with, has_name);
        return found != plan.with.end()
                   ? is_right(found->second)
                   : std::ranges::any_of(plan.copies, has_name) ||
                         std::ranges::count(plan.computed, name, &core::Computed::name) > 0;
    };
    if (!is_given("file", [](const Value& file) { return !file.text().empty(); }) ||
        !is_given("row", report::is_row)) {
        faults.error(wire.place, R"(an Append needs "with": {"file": …, "row": {…}})");
    } else if (plan.to_field == nullptr && (wire.to.empty() || wire.to == ".")) {
        faults.warn(wire.place, R"(an Append writes nothing without "to": "@report")");
    }
}

void check_sent_values(Actor holder, const Wire& wire, const Game& game, Placement placement,
                       Faults& faults) {
    const meta::MessageDescription& sent = wire.plan.sent();
    for (std::size_t index = 0; index < wire.plan.with.size(); ++index) {
        const auto& [field, value] = wire.plan.with[index];
        const Place& place = wire.with_places[index];
        const auto* file = std::get_if<std::string>(&value.data());
        if (wire.sets.field != nullptr && field->name == "value") {
            try_set(wire.plan.to_field == nullptr ? holder.find(wire.to) : Actor{}, wire.sets,
                    value, place, faults);
            if (placement != Placement::unknown) {
                check_set_name(holder, *wire.sets.field, value, place, faults);
            }
        } else if (sent.mark_authored != nullptr && field->may_be_absent && file != nullptr &&
                   !file->empty() && placement != Placement::unknown) {
            std::optional<std::string> objection = game.objection_to_writing(*file);
            if (!objection) {
                objection = &sent == &ext::description_of<report::Append>()
                                ? report::objection_to_appending(*file)
                                : objection_to_saving(game, *file);
            }
            if (objection) {
                faults.warn(place,
                            fmt::format("this {} would be refused: {}", sent.name, *objection));
            }
        }
    }
}

}  // namespace

void diagnose_subsystems(World& world, const Builder& builder, const ScenePlan& plan,
                         Faults& faults) {
    const NameCheck names{builder, Placement::placed, faults};
    for (const auto& [type, place] : plan.subsystems) {
        if (const Subsystem* subsystem = core::started_subsystem(world, *type)) {
            run_declared_checks({subsystem->actor(), plan.settings, place}, names,
                                Placement::placed, faults);
        }
    }
}

void run_scene_checks(World& world, const Builder& builder, const std::string& file,
                      Faults& faults) {
    LocatedScene located{builder, place_of_file(file), faults};
    for (ext::SceneCheck* check : ext::find_all<ext::SceneCheck>(world)) {
        faults.attempt(place_of_file(file), [&] { check->check(located); });
    }
}

void diagnose(const Builder& builder, const Game& game, Placement placement, Faults& faults) {
    const NameCheck names{builder, placement, faults};
    for (const auto& [blueprint, actor] : builder.all_made()) {
        if (actor) {
            run_declared_checks({actor, blueprint->assignments, blueprint->place}, names, placement,
                                faults);
            check_handled_names(actor, blueprint->place, faults);
        }
    }
    for (const auto& [blueprint, actor] : builder.all_made()) {
        for (std::size_t at = 0; actor && at < blueprint->wires.size(); ++at) {
            const Wire& wire = *blueprint->wires[at];
            for (std::size_t index = 0; index < wire.plan.when.size(); ++index) {
                const auto& [field, value] = wire.plan.when[index];
                names.check(actor, *wire.plan.on, *field, value, wire.when_places[index]);
            }
            check_sent_values(actor, wire, game, placement, faults);
            check_append(wire, faults);
            check_taken_name(actor, *wire.plan.on, wire.place, faults);
            if (wire.plan.send != nullptr && wire.plan.to_field == nullptr) {
                check_taken_name(actor.find(wire.to), *wire.plan.send, wire.place, faults);
            }
        }
    }
}

}  // namespace troupe::scene

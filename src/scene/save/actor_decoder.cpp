#include "save/actor_decoder.hpp"
#include "core/module_names.hpp"
#include "save/encoder.hpp"

#include <fmt/core.h>

namespace troupe::scene {

SavedEntry ActorDecoder::actor_entry(Json json) const {
    return {document_,
            json,
            {"id", "parent", "name", "stem", "tags", "behaviours", "links", "echoing", "suspended",
             "away"}};
}

SavedEntry ActorDecoder::ticket_object(Json json) const {
    return {document_,
            json,
            {"id", "to", "from", "steps", "send", "with", "behaviour", "hears", "method"}};
}

const core::Type& ActorDecoder::type(Json object, bool subsystem) {
    const std::optional<Json> name = object.find("type");
    require(document_, object, name && name->is(JsonKind::string), R"("type" is missing)");
    try {
        return subsystem ? core::catalog_of(world_).subsystem(name->text())
                         : core::catalog_of(world_).behaviour(name->text());
    } catch (const Error&) {
        const char* kind = subsystem ? "subsystem" : "behaviour";
        const std::string hint = core::module_hint(core::catalog_of(world_), kind, name->text());
        document_.faults.give_up(
            name->place(),
            fmt::format(R"(this save needs the {} "{}"{})", kind, name->text(),
                        hint.empty() ? "; load the module that has it, with --modules DIR" : hint));
    }
}

Actor ActorDecoder::make_bare(const SavedEntry& entry, core::Id id, Actor parent) {
    const auto text = [this](Json json) {
        return located(document_, json, [&] { return untyped(json.to_value()).as<std::string>(); });
    };
    const std::optional<Json> stem = entry.find("stem");
    const std::optional<Json> given = stem ? stem : entry.find("name");
    const std::string name = given ? text(*given) : std::string{};
    std::vector<std::string> tags;
    for (const Json tag : entry.items("tags")) {
        tags.push_back(text(tag));
    }
    return located(document_, entry.json(), [&] {
        return core::restore_bare(world_, id,
                                  {.parent = parent,
                                   .name = name,
                                   .numbered = stem.has_value(),
                                   .tags = with_tags(nullptr, std::move(tags))});
    });
}

void ActorDecoder::attach_behaviours(const SavedEntry& entry, Actor actor) {
    const Json behaviours = entry.at("behaviours", JsonKind::list);
    types_.clear();
    for (const Json behaviour : behaviours) {
        types_.push_back(&type(behaviour, false));
    }
    if (actor) {
        located(document_, behaviours, [&] { core::restore_behaviours(actor, types_); });
    }
}

void ActorDecoder::fill(const SavedEntry& entry, Actor actor) {
    for (const Json fields : entry.at("behaviours")) {
        // A set-up or a setter may have changed the actor's behaviours, or destroyed it.
        const int place =
            actor ? core::table_of(actor).place(*type(fields, false).description) : -1;
        if (place >= 0) {
            fill(fields, *core::table_of(actor).types[place], ext::behaviour_at(actor, place));
        }
    }
}

void ActorDecoder::fill(Json fields, const core::Type& type, Behaviour& behaviour) {
    std::vector<std::optional<Json>> given(type.fields.size());
    for (const Json key : fields) {
        if (const meta::Field* field = type.field(key.text())) {
            given[std::ranges::find(type.fields, field) - type.fields.begin()] = key.value();
        } else if (key.text() != "type") {
            warn_skipped(key, type.name, key.text());
        }
    }
    behaviour.enabled = true;
    for (std::size_t index = 0; index < given.size(); ++index) {
        if (const std::optional<Json> json = given[index]) {
            const meta::Field& field = *type.fields[index];
            if (const std::optional<Value> kept = kept_value(*type.description, field, *json)) {
                located(document_, *json, [&] { ext::write_field(field, &behaviour, *kept, {}); });
            }
        }
    }
}

core::Reading ActorDecoder::reading(const SavedEntry& entry) {
    return located(document_, entry.json(), [&] {
        return core::Reading{.property = core::catalog_of(world_).property(entry.text("from")),
                             .source = actor(entry.at("source"))};
    });
}

std::vector<core::Reading> ActorDecoder::readings(const SavedEntry& link) {
    std::vector<core::Reading> all;
    for (const Json json : link.items("using")) {
        const SavedEntry entry{document_, json, {"name", "source", "from", "last"}};
        all.push_back(reading(entry));
        all.back().name = entry.text("name");
        all.back().last =
            located(document_, json, [&] { return untyped(entry.at("last").to_value()); });
    }
    return all;
}

ext::SharedExpression ActorDecoder::expression(Json text, const std::vector<core::Reading>& names,
                                               const meta::MessageDescription* on) {
    return located(document_, text, [&] {
        return core::compile(core::catalog_of(world_), std::string{text.text()}, names, on);
    });
}

void ActorDecoder::add_wire(Json json, Actor holder) {
    const SavedEntry entry{document_,
                           json,
                           {"on", "to", "send", "when", "with", "copies", "everywhere", "using",
                            "if", "computed", "to_field", "after"}};
    core::WirePlan plan;
    const Actor target = actor(entry.at("to"));
    plan.everywhere =
        entry.find("everywhere") && entry.at("everywhere", JsonKind::boolean).to_value().as<bool>();
    plan.on = &message_type(entry.at("on", JsonKind::string));
    plan.send = entry.find("send") ? &message_type(entry.at("send", JsonKind::string)) : nullptr;
    const meta::MessageDescription& sent = plan.sent();
    const auto each_pair = [&](std::string_view key, const meta::MessageDescription& type,
                               const auto& take) {
        for (const Json pair : entry.items(key)) {
            require(document_, pair, pair.is(JsonKind::list) && pair.size() == 2,
                    "this must be a field's name and a value");
            take(field_of(type, *pair.begin()), *++pair.begin());
        }
    };
    each_pair("when", *plan.on, [&](const meta::Field& field, Json wanted) {
        plan.when.emplace_back(&field, value(field, wanted));
    });
    each_pair("with", sent, [&](const meta::Field& field, Json written) {
        plan.with.emplace_back(&field, value(field, written));
    });
    each_pair("copies", sent, [&](const meta::Field& field, Json from) {
        plan.copies.emplace_back(&field, &field_of(*plan.on, from));
    });
    plan.readings = readings(entry);
    each_pair("computed", sent, [&](const meta::Field& field, Json text) {
        // An entry of a map is written as an object with that one key.
        if (text.is(JsonKind::object) && text.size() > 0) {
            const Json key = *text.begin();
            plan.computed.push_back(
                {&field, expression(key.value(), plan.readings, plan.on), std::string{key.text()}});
        } else {
            plan.computed.push_back({&field, expression(text, plan.readings, plan.on)});
        }
    });
    plan.condition =
        entry.find("if") ? expression(entry.at("if"), plan.readings, plan.on) : nullptr;
    plan.to_field = entry.find("to_field") ? &field_of(*plan.on, entry.at("to_field")) : nullptr;
    plan.after = entry.find("after") ? entry.get<double>("after") : 0;
    located(document_, json, [&] { core::restore_wire(holder, target, plan); });
}

void ActorDecoder::complete(const SavedEntry& entry, Ticket reserved) {
    const Actor owner = actor(entry.at("to"));
    const Actor other = actor(entry.at("from"));
    const bool own = owner != Actor{} && owner.lane() == detail::Access::anchor(reserved)->number;
    require(document_, entry.at("to"), own ? ext::exists(owner) : owner != Actor{},
            "a timer or a listener needs a living actor");
    if (!entry.find("hears")) {
        core::restore_ticket({.id = reserved,
                              .owner = owner,
                              .other = other,
                              .steps = entry.get<std::uint64_t>("steps"),
                              .message = message(entry)});
        return;
    }
    const meta::MessageDescription& heard = message_type(entry.at("hears", JsonKind::string));
    const std::string name = entry.text("behaviour");
    std::vector<const core::Type*> types =
        own ? core::table_of(owner).types : std::vector<const core::Type*>{};
    if (own && owner.away()) {
        types = {located(document_, entry.at("behaviour"),
                         [&] { return &core::catalog_of(world_).behaviour(name); })};
    }
    const auto type = std::ranges::find(types, name, &core::Type::name);
    require(document_, entry.at("behaviour"), type != types.end(), "its actor has no such thing");
    const auto methods = listeners_for(**type, heard);
    const auto index = entry.get<std::uint64_t>("method");
    if (index >= methods.size()) {
        document_.faults.give_up(entry.at("hears").place(),
                                 fmt::format("{} no longer listens to {}", name, heard.name));
    }
    core::restore_ticket({.id = reserved,
                          .owner = owner,
                          .other = other,
                          .type = *type,
                          .method = methods[index],
                          .hears = &heard});
}

void ActorDecoder::add_binding(Json json, bool has_copied) {
    const SavedEntry entry{
        document_, json, {"holder", "property", "source", "from", "format", "using", "value"}};
    located(document_, json, [&] {
        const std::optional<Json> value = entry.find("value");
        core::BindingPlan plan{.to = core::catalog_of(world_).property(entry.text("property")),
                               .readings = value ? readings(entry) : std::vector{reading(entry)},
                               .format = entry.get<std::optional<std::string>>("format")};
        plan.value = value ? expression(*value, plan.readings, nullptr) : nullptr;
        core::restore_binding(world_, {actor(entry.at("holder")), std::move(plan)}, has_copied);
    });
}

}  // namespace troupe::scene

#include "scene/explanation.hpp"

#include "base/text.hpp"
#include "create/scene_build.hpp"
#include "scene/defaults.hpp"
#include "scene/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace troupe::scene {
namespace {

std::string where(const Place& place) {
    const std::string& file = place.source->file();
    return place.offset == Place::whole_file
               ? file
               : fmt::format("{}:{}", file, place.source->locate(place.offset).line);
}

std::string json(const Value& value) {
    std::string text;
    append_json(text, value);
    return text;
}

const Assignment* assignment_of(const Blueprint& blueprint, const core::Type& type,
                                const meta::Field& field) {
    const auto found = std::ranges::find_if(blueprint.assignments, [&](const Assignment& each) {
        return each.type->is(type) && each.field->name == field.name;
    });
    return found == blueprint.assignments.end() ? nullptr : &*found;
}

class Explanation {
public:
    Explanation(const Builder& builder, const core::Catalog& catalog, Actor actor)
        : builder_{builder},
          catalog_{catalog},
          actor_{actor},
          blueprint_{*builder.blueprint_of(actor)},
          table_{*blueprint_.recipe->table} {}

    std::string text();

private:
    template <class... Parts>
    void line(fmt::format_string<Parts...> format, Parts&&... parts) {
        text_ += base::printable(fmt::format(format, std::forward<Parts>(parts)...));
        text_ += '\n';
    }

    template <class... Parts>
    void heading(fmt::format_string<Parts...> format, Parts&&... parts) {
        text_ += '\n';
        line(format, std::forward<Parts>(parts)...);
    }

    [[nodiscard]] std::string reasons(const core::Type& type) const;
    [[nodiscard]] const core::Type* set_up_by(std::size_t place) const;
    void add_behaviour(std::size_t place);
    void add_inherited(const core::Type& owner, const meta::Field& field);
    [[nodiscard]] std::string readings(const std::vector<core::Reading>& all,
                                       const std::vector<WrittenPath>& paths) const;
    [[nodiscard]] std::string described(const Wire& wire) const;
    void add_bindings();
    void add_messages();

    const Builder& builder_;
    const core::Catalog& catalog_;
    Actor actor_;
    const Blueprint& blueprint_;
    const core::Table& table_;
    std::string text_;
};

std::string Explanation::reasons(const core::Type& type) const {
    std::vector<std::string> all;
    const auto listed = std::ranges::find(blueprint_.types, &type);
    if (listed - blueprint_.types.begin() < blueprint_.owners) {
        all.emplace_back("it owns a property that the actor sets");
    } else if (listed != blueprint_.types.end()) {
        all.emplace_back("listed");
    }
    for (const core::Type* other : table_.types) {
        if (std::ranges::any_of(other->needs,
                                [&](const core::Type* need) { return type.is(*need); })) {
            all.push_back("needed by " + other->name);
        }
    }
    return fmt::format("{}", fmt::join(all, "; "));
}

const core::Type* Explanation::set_up_by(std::size_t place) const {
    for (const core::Type* type : table_.types) {
        for (const meta::Need& need : type->description->needs) {
            if (&need == blueprint_.recipe->set_ups[place]) {
                return type;
            }
        }
    }
    return nullptr;
}

void Explanation::add_behaviour(std::size_t place) {
    const core::Type& type = *table_.types[place];
    line("  {} ({})", type.name, reasons(type));
    const int actual = core::table_of(actor_).place(*type.description);
    if (actual < 0) {
        return;
    }
    const Behaviour& behaviour = ext::behaviour_at(actor_, actual);
    const core::Type* setter = set_up_by(place);
    const std::vector<Value> defaults = defaults_of(behaviour.world(), type);
    for (std::size_t index = 0; index < type.fields.size(); ++index) {
        const meta::Field& field = *type.fields[index];
        const Value value = ext::read_field(field, &behaviour);
        const Assignment* written = assignment_of(blueprint_, type, field);
        if (field.state || (index == 0 && written == nullptr && behaviour.enabled)) {
            continue;
        }
        std::string source = "the default";
        if (written != nullptr) {
            source = where(written->place);
        } else if (!defaults.empty() && value != defaults[index]) {
            source = setter != nullptr ? "set up by " + setter->name : "follows from the others";
        }
        line("    {} = {}  ({})", field.name, json(value), source);
    }
}

void Explanation::add_inherited(const core::Type& owner, const meta::Field& field) {
    for (Actor giver = actor_; giver; giver = giver.parent()) {
        const Value value = giver.value(field.name);
        if (value.is_null()) {
            continue;
        }
        const Blueprint* blueprint = builder_.blueprint_of(giver);
        const Assignment* written = blueprint ? assignment_of(*blueprint, owner, field) : nullptr;
        const bool hides = field.name == "visible" && value == Value{false};
        line("  {} = {}: {} {}{}", field.name, json(value), hides ? "hidden by" : "from",
             giver == actor_ ? "the actor itself" : giver.path(),
             written == nullptr ? "" : "  (" + where(written->place) + ")");
        return;
    }
    line("  {}: no actor from here upward sets it", field.name);
}

std::string Explanation::readings(const std::vector<core::Reading>& all,
                                  const std::vector<WrittenPath>& paths) const {
    std::string text;
    for (std::size_t index = 0; index < all.size(); ++index) {
        const std::string& name = all[index].name;
        text += name.empty() ? " " : fmt::format(", {} {} is ", index == 0 ? "where" : "and", name);
        text += actor_.find(paths[index].text).path() + ':' + all[index].property.name();
    }
    return text;
}

std::string Explanation::described(const Wire& wire) const {
    const core::WirePlan& plan = wire.plan;
    Value::Map when;
    for (const auto& [field, value] : plan.when) {
        when.emplace_back(field->name, value);
    }
    std::string text =
        fmt::format("a wire sends {} to {}", plan.send != nullptr ? plan.send->name : "it on",
                    plan.to_field != nullptr ? "the message's " + plan.to_field->name
                                             : actor_.find(wire.to).path());
    text += plan.after > 0 ? fmt::format(" after {} s", plan.after) : "";
    for (const core::Computed& each : plan.computed) {
        text += fmt::format(" with {} = {}", each.name(), each.expression->text());
    }
    text += when.empty() ? "" : " when " + json(when);
    text += plan.condition ? " if " + plan.condition->text() : "";
    return fmt::format("{}{}{}  ({})", text, readings(plan.readings, wire.paths),
                       plan.everywhere ? ", on every peer" : "", where(wire.place));
}

void Explanation::add_bindings() {
    if (!blueprint_.bindings.empty()) {
        heading("Bindings, copied after loading and after each step:");
    }
    for (const auto& binding : blueprint_.bindings) {
        const core::BindingPlan& plan = binding->plan;
        line("  {} {}{}  ({})", plan.to.name(), plan.value ? "= " + plan.value->text() : "from",
             readings(plan.readings, binding->paths), where(binding->place));
    }
}

void Explanation::add_messages() {
    std::map<std::string, std::vector<std::string>> routes;
    for (const core::Handler& handler : table_.handlers) {
        const bool wraps = handler.method->role == meta::Method::Role::wrapper;
        routes[handler.method->message->name].push_back(handler.type->name +
                                                        (wraps ? " wraps it" : " handles it"));
    }
    for (const auto& wire : blueprint_.wires) {
        routes[wire->plan.on->name].push_back(described(*wire));
    }
    heading("Messages, and what each passes in order:{}", routes.empty() ? " none" : "");
    for (const auto& [message, handlers] : routes) {
        line("  {}", message);
        for (std::size_t index = 0; index < handlers.size(); ++index) {
            line("    {}. {}", index + 1, handlers[index]);
        }
    }
}

std::string Explanation::text() {
    line("{}  ({})", actor_.path(), where(blueprint_.place));
    if (const std::vector<std::string> tags = actor_.tags(); !tags.empty()) {
        line("Tags: {}", fmt::join(tags, ", "));
    }
    heading("Behaviours, in the order in which they start:{}", table_.types.empty() ? " none" : "");
    for (std::size_t place = 0; place < table_.types.size(); ++place) {
        add_behaviour(place);
    }
    heading("Inherited values:");
    for (const core::Type& type : catalog_.types()) {
        for (const meta::Field* field : type.fields) {
            if (field->well_known && field->type->kind == meta::Kind::optional && !type.base) {
                add_inherited(type, *field);
            }
        }
    }
    add_bindings();
    add_messages();
    return std::move(text_);
}

}  // namespace

std::string explain(const Registry& registry, const std::string& file, const std::string& path) {
    World world{registry, {.threads = 1}};
    Load load{world};
    const ScenePlan plan = read_scene(load, file);
    SceneBuild build{load, plan};
    load.faults.throw_if_failed();

    const std::string whole = path.starts_with('/') ? path : "/" + path;
    const Actor actor = world.find(whole);
    if (build.builder.blueprint_of(actor) == nullptr) {
        throw Error{fmt::format(
            R"({} has no actor at "{}"{})", file, path,
            hint_for(world, world.roots().empty() ? Actor{} : world.roots()[0], whole))};
    }
    return Explanation{build.builder, core::catalog_of(world), actor}.text();
}

}  // namespace troupe::scene

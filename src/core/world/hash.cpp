#include "core/hash.hpp"

#include "values/items.hpp"
#include "world/engine.hpp"

#include <xxhash.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>

namespace troupe::core {
namespace {

class Digest {
public:
    [[nodiscard]] std::uint64_t result() {
        flush();
        return sum_;
    }

    template <class Number>
        requires std::is_arithmetic_v<Number> || std::is_enum_v<Number>
    void add(Number number) {
        // Files have one spelling for every NaN.
        if constexpr (std::is_floating_point_v<Number>) {
            number = std::isnan(number) ? std::numeric_limits<Number>::quiet_NaN() : number;
        }
        add_bytes({reinterpret_cast<const char*>(&number), sizeof number});
    }

    void add(std::string_view text) {
        add(text.size());
        add_bytes(text);
    }

    void add(Actor actor) {
        if (is_subsystem(Access::key(actor))) {
            add(actor.name());
        } else {
            add(actor.id());
        }
    }

private:
    void add_bytes(std::string_view bytes) {
        constexpr std::size_t batch = 4096;
        pending_ += bytes;
        if (pending_.size() >= batch) {
            flush();
        }
    }

    void flush() {
        sum_ = XXH3_64bits_withSeed(pending_.data(), pending_.size(), sum_);
        pending_.clear();
    }

    std::string pending_;
    std::uint64_t sum_ = 0;
};

/// Adds values to digests, with the fields that a coverage lists.
class ValueHasher {
public:
    using Fields = std::vector<const meta::Field*>;

    ValueHasher(Engine& engine, const Coverage* coverage)
        : scene_services_{engine.scene_services().get()}, coverage_{coverage} {}

    /// Both overloads return null for a type that the coverage leaves out.
    const Fields* fields(const Type& type) {
        return fields(*type.description, type.name, &Coverage::behaviours);
    }
    const Fields* fields(const meta::MessageDescription& type) {
        return fields(type, type.name, &Coverage::messages);
    }

    void add(Digest& digest, const Fields& covered, const void* object) {
        for (const meta::Field* field : covered) {
            add(digest, read_field(*field, object), *field->type);
        }
    }

    void add(Digest& digest, const Value& value, const meta::FieldType& declared) {
        const meta::FieldType& type = without_optional(declared);
        digest.add(value.data().index());
        std::visit([&](const auto& held) { add_held(digest, value, held, type); }, value.data());
    }

    /// Empty until the first opaque field is hashed.
    std::optional<Digest> opaque;

private:
    const Fields* fields(const meta::Description& type, std::string_view name,
                         Coverage::Lists Coverage::* lists) {
        const auto [entry, is_new] = fields_.try_emplace(&type);
        std::optional<Fields>& covered = entry->second;
        if (is_new && coverage_ == nullptr) {
            covered.emplace();
            for (const meta::Field& field : type.fields) {
                covered->push_back(&field);
            }
            std::ranges::sort(*covered, {}, &meta::Field::name);
        } else if (is_new && (coverage_->*lists).contains(name)) {
            covered.emplace();
            for (const std::string& listed : (coverage_->*lists).find(name)->second) {
                if (const meta::Field* field = find_field(type, listed)) {
                    covered->push_back(field);
                }
            }
        }
        return covered ? &*covered : nullptr;
    }

    [[nodiscard]] std::string portable(const std::string& text, bool is_file) const {
        if (text.empty() || (!is_file && !text.starts_with('/'))) {
            return text;
        }
        if (scene_services_ != nullptr) {
            return scene_services_->portable_name(text, is_file);
        }
        return is_file ? name_outside(text) : text;
    }

    /// A struct's fields go in the coverage's order, so that declaring them in another order does
    /// not change the hash.
    void add_structure(Digest& digest, const Value::Map& entries,
                       const meta::MessageDescription& type) {
        if (const Fields* covered = fields(type)) {
            for (const meta::Field* field : *covered) {
                if (field->opaque && !opaque) {
                    opaque.emplace();
                }
                const auto entry = std::ranges::find(entries, field->name, [](const auto& each) {
                    return std::string_view{each.first};
                });
                if (entry != entries.end()) {
                    add(field->opaque && opaque ? *opaque : digest, entry->second, *field->type);
                }
            }
        }
    }

    template <class Held>
    void add_held(Digest& digest, const Value& value, const Held& held,
                  const meta::FieldType& type) {
        const meta::Kind kind = type.kind;
        if constexpr (std::is_same_v<Held, std::string>) {
            // An untyped value may be a file's path too, as in a wire that sets one.
            if (kind == meta::Kind::asset || kind == meta::Kind::any) {
                digest.add(portable(held, kind == meta::Kind::asset));
            } else {
                digest.add(held);
            }
        } else if constexpr (std::is_same_v<Held, Value::Floats>) {
            std::for_each_n(held.items.begin(), held.size, [&](float item) { digest.add(item); });
        } else if constexpr (std::is_same_v<Held, Value::List> ||
                             std::is_same_v<Held, Value::Map>) {
            if (const auto* entries = std::get_if<Value::Map>(&value.data());
                entries != nullptr && kind == meta::Kind::structure) {
                add_structure(digest, *entries, type.structure());
                return;
            }
            digest.add(held.size());
            each_item(value, type, [&](const Item<const Value>& item) {
                if (item.key != nullptr) {
                    digest.add(*item.key);
                }
                add(digest, item.value, *item.type);
            });
        } else if constexpr (std::is_same_v<Held, Prefab>) {
            digest.add(held.name());
            digest.add(portable(std::string{held ? Access::source(held)->path() : ""}, true));
        } else if constexpr (std::is_same_v<Held, Ticket>) {
            digest.add(serial_of(Access::key(held)));
        } else if constexpr (!std::is_null_pointer_v<Held>) {
            digest.add(held);
        }
    }

    const SceneServices* scene_services_;
    const Coverage* coverage_;
    std::unordered_map<const meta::Description*, std::optional<Fields>> fields_;
};

/// The digest of a started subsystem's fields, or nothing if they have their initial values.
std::optional<std::uint64_t> changes_to(Engine& engine, const Type& type, ValueHasher& values) {
    const ValueHasher::Fields* covered = values.fields(type);
    const StartedSubsystem& started = engine.subsystems().started(type);
    if (covered == nullptr) {
        return std::nullopt;
    }
    Digest now;
    Digest fresh;
    now.add(started.subsystem->enabled);
    fresh.add(true);
    for (const meta::Field* field : *covered) {
        if (field->mirrors_clock) {
            continue;
        }
        const auto index = std::ranges::find(type.fields, field) - type.fields.begin();
        values.add(now, read_field(*field, started.subsystem), *field->type);
        values.add(fresh, started.defaults.at(index), *field->type);
    }
    const std::uint64_t result = now.result();
    return result == fresh.result() ? std::nullopt : std::optional{result};
}

class WorldHasher {
public:
    WorldHasher(Engine& engine, const Coverage* coverage)
        : engine_{engine}, values_{engine, coverage}, by_type_(engine.catalog().types().size()) {}

    HashParts run() {
        clock_.add(engine_.clock().steps);
        clock_.add(engine_.clock().ticks);
        clock_.add(engine_.clock().steps_per_second);
        clock_.add(engine_.clock().paused);
        clock_.add(engine_.lanes().seed());
        for (Lane& lane : engine_.lanes()) {
            add_lane(lane);
        }
        add_bindings();
        HashParts parts{{clock_part, clock_.result()},
                        {tree_part, tree_.result()},
                        {messages_part, messages_.result()}};
        for (const Type& type : engine_.catalog().types()) {
            if (std::optional<Digest>& digest = by_type_[type.index]) {
                parts.emplace(type.name, digest->result());
            } else if (engine_.subsystems().started(type).subsystem == nullptr) {
                continue;
            } else if (const auto changes = changes_to(engine_, type, values_)) {
                // An unchanged subsystem counts as not started, since a window or a dump starts
                // some.
                parts.emplace('@' + type.name, *changes);
            }
        }
        if (values_.opaque) {
            parts.emplace(stowed_part, values_.opaque->result());
        }
        return parts;
    }

private:
    void add_lane(Lane& lane) {
        tree_.add(lane.name());
        tree_.add(lane.composer().last_serial() - lane.composer().discarded());
        for (const std::uint64_t word : Access::state(lane.random())) {
            clock_.add(word);
        }
        lane.actors().walk_all([&](std::uint32_t slot) { add_actor(lane, slot); });
        for (const Type& type : engine_.catalog().types()) {
            if (type.description->update != nullptr) {
                add_order(lane, type);
            }
        }
        for (const TicketEntry* ticket_entry : lane.tickets().all()) {
            add_ticket(*ticket_entry);
        }
        lane.each_undelivered([&](const Entry& entry) { add_queued(lane, entry); });
    }

    /// Hashes the update order only where it differs from the order of the ids, so that adding an
    /// `update` to a type does not by itself change the hash.
    void add_order(Lane& lane, const Type& type) {
        std::optional<Digest>& digest = by_type_[type.index];
        std::uint64_t last = 0;
        std::uint64_t place = 0;
        lane.pool(type).each([&](const Behaviour& behaviour) {
            if (const std::uint64_t id = behaviour.actor().id();
                digest && std::exchange(last, id) > id) {
                digest->add(place);
                digest->add(id);
            }
            ++place;
        });
    }

    void add_actor(Lane& lane, std::uint32_t slot) {
        const Record& record = lane.actors().record(slot);
        const Actor actor = lane.actor_in(slot);
        const Table& table = lane.actors().table(slot);
        tree_.add(actor);
        tree_.add(parent_of(actor));
        tree_.add(lane.names().name(slot));
        tree_.add(record.life() == Life::away);
        tree_.add(record.is(Record::suspended));
        if (const Extras* extras = lane.actors().find_extras(slot); extras && extras->tags) {
            std::ranges::for_each(*extras->tags, [this](const auto& tag) { tree_.add(tag); });
        }
        for (std::size_t place = 0; place < table.types.size(); ++place) {
            const Type& type = *table.types[place];
            if (const ValueHasher::Fields* covered = values_.fields(type)) {
                const Behaviour& behaviour = *lane.actors().behaviour(slot, place);
                std::optional<Digest>& kept = by_type_[type.index];
                Digest& digest = kept ? *kept : kept.emplace();
                tree_.add(type.name);
                digest.add(actor);
                digest.add(behaviour.enabled);
                values_.add(digest, *covered, &behaviour);
            }
        }
        if (!record.is(Record::linked)) {
            return;
        }
        for (const Links::Group& group : lane.links().groups(slot)) {
            for (const Link& link : group.links) {
                if (link.wire) {
                    add_wire(*link.wire);
                }
            }
        }
    }

    void add_wire(const LiveWire& wire) {
        tree_.add(wire.plan.on->name);
        tree_.add(wire.target);
        tree_.add(wire.plan.send == nullptr ? std::string_view{} : wire.plan.send->name);
        for (const auto* values : {&wire.plan.when, &wire.plan.with}) {
            tree_.add(values->size());
            for (const auto& [field, value] : *values) {
                tree_.add(field->name);
                values_.add(tree_, value, *field->type);
            }
        }
        for (const auto& [to, from] : wire.plan.copies) {
            tree_.add(to->name);
            tree_.add(from->name);
        }
        if (wire.plan.everywhere) {
            tree_.add(std::string_view{"everywhere"});
        }
        add_readings(wire.plan.readings, wire.plan.condition);
        for (const Computed& each : wire.plan.computed) {
            tree_.add(each.name());
            tree_.add(each.expression->text());
        }
        if (wire.plan.to_field != nullptr) {
            tree_.add(wire.plan.to_field->name);
        }
        if (wire.plan.after > 0) {
            tree_.add(wire.plan.after);
        }
    }

    void add_property(const Property& property) {
        tree_.add(property.part.empty() ? property.field->name
                                        : property.field->name + '.' + property.part);
    }

    void add_readings(const std::vector<Reading>& readings,
                      const ext::SharedExpression& expression) {
        for (const Reading& reading : readings) {
            tree_.add(reading.source);
            add_property(reading.property);
        }
        if (expression) {
            tree_.add(expression->text());
        }
    }

    void add_bindings() {
        for (const LiveBinding& binding : engine_.bindings().all()) {
            if (binding.exists()) {
                tree_.add(binding.holder);
                add_property(binding.plan.to);
                add_readings(binding.plan.readings, binding.plan.value);
                tree_.add(binding.plan.format.value_or(""));
            }
        }
    }

    /// Nothing can receive a message that is not registered, and no save could name it.
    const ValueHasher::Fields* covered_in(const meta::MessageDescription& type) {
        return engine_.catalog().knows(type) ? values_.fields(type) : nullptr;
    }

    void add_ticket(const TicketEntry& ticket_entry) {
        messages_.add(serial_of(ticket_entry.key));
        messages_.add(engine_.lanes().actor(ticket_entry.owner));
        messages_.add(engine_.lanes().actor(ticket_entry.other));
        if (ticket_entry.method != nullptr) {
            const std::vector<meta::Method>& methods = ticket_entry.type->description->methods;
            messages_.add(ticket_entry.type->name);
            messages_.add(ticket_entry.hears->name);
            // The index counts only methods for the same message, so that adding a handler for
            // another message does not change it.
            messages_.add(std::count_if(
                methods.data(), ticket_entry.method,
                [&](const auto& other) { return other.message == ticket_entry.method->message; }));
            return;
        }
        messages_.add(ticket_entry.due);
        if (const ValueHasher::Fields* covered = covered_in(*ticket_entry.message.type())) {
            messages_.add(ticket_entry.message.type()->name);
            values_.add(messages_, *covered, ticket_entry.message.data());
        }
    }

    void add_queued(Lane& lane, const Entry& entry) {
        const ValueHasher::Fields* covered =
            entry.message == nullptr ? nullptr : covered_in(engine_.catalog().message(entry.type));
        // `death` and `last_word` are left out, since a probe is enough to cause them.
        if (entry.kind == EntryKind::death || entry.kind == EntryKind::last_word ||
            (entry.message != nullptr && covered == nullptr)) {
            return;
        }
        messages_.add(entry.kind);
        if (entry.kind == EntryKind::tagged) {
            messages_.add(engine_.tag_names().name(entry.target));
        } else {
            messages_.add(lane.actor(entry.target));
        }
        messages_.add(engine_.lanes().actor(entry.sender));
        if (covered != nullptr) {
            messages_.add(engine_.catalog().message(entry.type).name);
            values_.add(messages_, *covered, entry.message);
        }
    }

    Engine& engine_;
    ValueHasher values_;
    Digest clock_;
    Digest tree_;
    Digest messages_;
    std::vector<std::optional<Digest>> by_type_;
};

/// Two types of one name share a list.
void cover(Coverage& coverage, std::vector<std::string>& names, const meta::Description& type) {
    for (const meta::Field& field : type.fields) {
        const auto place = std::ranges::lower_bound(names, field.name);
        if (place != names.end() && *place == field.name) {
            continue;
        }
        names.insert(place, field.name);
        const meta::FieldType* inner = field.type;
        while (inner->element != nullptr) {
            inner = inner->element;
        }
        if (inner->kind == meta::Kind::structure) {
            cover(coverage, coverage.messages[inner->structure().name], inner->structure());
        }
    }
}

}  // namespace

Coverage coverage_of(const World& world) {
    Engine& engine = Access::engine(world);
    Coverage coverage;
    for (const Type& type : engine.catalog().types()) {
        cover(coverage, coverage.behaviours[type.name], *type.description);
    }
    for (const meta::MessageDescription* type : engine.catalog().registry().messages()) {
        cover(coverage, coverage.messages[type->name], *type);
    }
    return coverage;
}

HashParts hash_parts(const World& world, const Coverage* coverage) {
    return WorldHasher{Access::engine(world), coverage}.run();
}

std::uint64_t combine(const HashParts& parts) {
    Digest digest;
    for (const auto& [name, hash] : parts) {
        digest.add(name);
        digest.add(hash);
    }
    return digest.result();
}

bool is_untouched(const World& world, const Type& subsystem) {
    Engine& engine = Access::engine(world);
    ValueHasher values{engine, nullptr};
    return !changes_to(engine, subsystem, values);
}

std::string name_outside(std::string_view path) {
    const std::size_t name = path.rfind('/');
    const std::size_t folder =
        name == 0 || name == std::string_view::npos ? name : path.rfind('/', name - 1);
    return "outside/" + std::string{path.substr(folder + 1)};
}

}  // namespace troupe::core

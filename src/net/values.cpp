#include "values.hpp"

#include <troupe/core/world.hpp>

#include <algorithm>
#include <ranges>

namespace troupe::net {
namespace {

enum class Tag : std::uint8_t {
    null,
    boolean,
    integer,
    natural,
    single,
    real,
    text,
    floats,
    list,
    map,
    actor,
    prefab,
    /// A rotation or a colour. Recordings hold these tags, so a new one goes at the end.
    known_floats,
};

constexpr int max_value_depth = 64;

/// A client's recording holds the numbers of fields, which follow their types' names. So the stock
/// types and fields that protocol 1 began without are numbered last, in this order.
constexpr std::array later_fields{"Variables",      "Sound",     "Particles", "Label.key",
                                  "Label.values",   "Button",    "Toggle",    "Slider",
                                  "Choice",         "TextField", "Rebind",    "Animator.parameters",
                                  "AnimationLayer", "TwoBoneIK", "LookAtIK"};

class UntrustedSource : public ext::ValueSource {
public:
    explicit UntrustedSource(const Values& values) : values_{values} {}

    std::string asset(const std::string& path, bool /*may_be_absent*/) override {
        if (!path.empty()) {
            throw Error{"a file's name cannot come from the network"};
        }
        return path;
    }

    Prefab prefab(const std::string& name) override {
        Prefab found = values_.loaded_prefab(name);
        if (!found) {
            throw Error{"the prefab \"" + printable(name) + "\" is not loaded here"};
        }
        return found;
    }

private:
    const Values& values_;
};

void refuse_paths(ext::Checked checked) {
    if (checked.references) {
        throw Error{"an actor's path cannot come from the network"};
    }
}

template <class... Visitors>
struct Overloaded : Visitors... {
    using Visitors::operator()...;
};

}  // namespace

Actor find_below(World& world, Actor top, std::string_view path) {
    if (path.find('@') != std::string_view::npos) {
        return {};
    }
    if (!top) {
        return world.find(path);
    }
    for (const auto part : std::views::split(path, '/')) {
        const std::string step{part.begin(), part.end()};
        if (ext::is_numbered(step)) {
            const std::vector<Actor> children = top.children();
            const std::size_t place = std::stoull(step.substr(step.rfind('#') + 1));
            top = place < children.size() ? children[place] : Actor{};
        } else {
            top = top.find(step);
        }
    }
    return top;
}

bool Values::is_pose(const meta::Field& field) {
    return field.well_known && (field.name == "position" || field.name == "rotation");
}

bool Values::is_sent(const meta::Field& field) {
    return field.well_known ? !is_pose(field) : field.replicated;
}

Values::Values(World& world, ReplicaTable& replicas)
    : world_{world},
      replicas_{replicas},
      on_new_types_{ext::after_types_change(world, [this] { layouts_.clear(); })} {
    number_fields();
}

void Values::number_fields() {
    fields_.clear();
    layouts_.clear();
    for (const meta::BehaviourDescription* type : ext::registry_of(world_).behaviours()) {
        for (const meta::Field& field : type->fields) {
            if (!type->subsystem && is_sent(field)) {
                fields_.push_back({type, &field});
            }
        }
    }
    for (const std::string_view name : later_fields) {
        std::ranges::stable_partition(fields_, [name](const Property& each) {
            return !each.type->stock ||
                   (each.type->name != name && each.type->name + '.' + each.field->name != name);
        });
    }
}

const Values::Layout& Values::layout_of(Actor actor) {
    const auto types = ext::types_of(actor);
    const auto [entry, is_new] = layouts_.try_emplace(types.data());
    for (std::uint32_t number = 0; is_new && number < fields_.size(); ++number) {
        if (const auto found =
                std::ranges::find(types, fields_[number].type->id, &meta::Description::id);
            found != types.end()) {
            entry->second.emplace_back(number, found - types.begin());
        }
    }
    return entry->second;
}

void Values::write(ByteWriter& out, const Value& value) const {
    std::visit(
        Overloaded{[&](std::nullptr_t) { out.plain(Tag::null); },
                   [&](const Ticket& /*ticket*/) { out.plain(Tag::null); },
                   [&](bool flag) { out.plain(Tag::boolean).plain(flag); },
                   [&](std::int64_t whole) {
                       const auto bits = static_cast<std::uint64_t>(whole);
                       out.plain(Tag::integer).varint(whole < 0 ? (~bits << 1U) | 1U : bits << 1U);
                   },
                   [&](std::uint64_t whole) { out.plain(Tag::natural).varint(whole); },
                   [&](float real) { out.plain(Tag::single).plain(real); },
                   [&](double real) { out.plain(Tag::real).plain(real); },
                   [&](const std::string& text) { out.plain(Tag::text).text(text); },
                   [&](const Value::Floats& floats) {
                       if (floats.meaning == Value::Floats::Meaning::unknown) {
                           out.plain(Tag::floats);
                       } else {
                           out.plain(Tag::known_floats).plain(floats.meaning);
                       }
                       out.plain(floats.size);
                       for (const float item : std::span{floats.items}.first(floats.size)) {
                           out.plain(item);
                       }
                   },
                   [&](const Value::List& items) {
                       out.plain(Tag::list).varint(items.size());
                       for (const Value& item : items) {
                           write(out, item);
                       }
                   },
                   [&](const Value::Map& entries) {
                       out.plain(Tag::map).varint(entries.size());
                       for (const auto& [key, item] : entries) {
                           write(out.text(key), item);
                       }
                   },
                   [&](const Actor& actor) { write(out.plain(Tag::actor), actor); },
                   [&](const Prefab& prefab) {
                       out.plain(Tag::prefab).text(ext::prefab_key(world_, prefab));
                   }},
        value.data());
}

void Values::write(ByteWriter& out, Actor actor) const {
    std::string path = actor ? "." : "";
    for (Actor top = actor; top; top = top.parent()) {
        if (const Entry* entry = replicas_.find(top)) {
            out.varint(entry->id).text(path);
            return;
        }
        path = path == "." ? path_segment(top) : path_segment(top).append("/").append(path);
    }
    out.varint(0).text(actor ? actor.path().substr(actor.path().starts_with('/') ? 1 : 0) : "");
}

Actor Values::read_actor(ByteReader& in) const {
    const std::uint32_t id = in.varint32();
    const std::string_view path = in.text();
    const Entry* top = replicas_.find(id);
    if (path.empty() || (id != 0 && top == nullptr)) {
        return {};
    }
    return find_below(world_, top == nullptr ? Actor{} : top->actor, path);
}

Value Values::read(ByteReader& in, int depth) const {
    if (depth > max_value_depth) {
        throw MalformedBytes{"a value is nested too deeply"};
    }
    Value value;
    Value::Data& data = value.data();
    switch (const Tag tag = in.plain<Tag>()) {
    case Tag::null:
        return value;
    case Tag::boolean:
        return in.flag();
    case Tag::integer: {
        const std::uint64_t bits = in.varint();
        return static_cast<std::int64_t>(bits % 2 == 0 ? bits >> 1U : ~(bits >> 1U));
    }
    case Tag::natural:
        return in.varint();
    case Tag::single:
        return in.plain<float>();
    case Tag::real:
        return in.plain<double>();
    case Tag::text:
        return in.text();
    case Tag::floats:
    case Tag::known_floats: {
        auto& floats = data.emplace<Value::Floats>();
        floats.meaning = tag == Tag::floats ? floats.meaning : in.plain<Value::Floats::Meaning>();
        floats.size = in.plain<std::uint8_t>();
        if (floats.size > floats.items.size() || floats.meaning > Value::Floats::Meaning::color) {
            throw MalformedBytes{"a vector is too long, or of no known kind"};
        }
        std::generate_n(floats.items.begin(), floats.size, [&in] { return in.plain<float>(); });
        return value;
    }
    case Tag::list: {
        auto& items = data.emplace<Value::List>();
        for (std::uint64_t left = in.varint(); left > 0; --left) {
            items.push_back(read(in, depth + 1));
        }
        return value;
    }
    case Tag::map: {
        auto& entries = data.emplace<Value::Map>();
        for (std::uint64_t left = in.varint(); left > 0; --left) {
            std::string key{in.text()};
            entries.emplace_back(std::move(key), read(in, depth + 1));
        }
        return value;
    }
    case Tag::actor:
        return read_actor(in);
    case Tag::prefab:
        return loaded_prefab(in.text());
    }
    throw MalformedBytes{"a value is of an unknown kind"};
}

void Values::assign(Actor actor, const Values::Property& property, Value value) const {
    UntrustedSource source{*this};
    refuse_paths(ext::check_value(*property.field, value, source));
    if (property.field->well_known) {
        actor.set(property.field->name, value);
    } else if (Behaviour* holder = ext::get(actor, *property.type)) {
        // A snapshot repeats what the scene has set, and a setter may announce a change.

        if (ext::read_field(*property.field, holder) != value) {
            ext::write_field(*property.field, holder, value, actor);
        }
    }
}

AnyMessage Values::message(const meta::MessageDescription& type, Value with) const {
    UntrustedSource source{*this};
    refuse_paths(ext::check_fields(type, with, source));
    AnyMessage message{type};
    ext::write_fields(type, message.data(), with, {});
    ext::mark_authored(message);
    return message;
}

Prefab Values::loaded_prefab(std::string_view key) const {
    return ext::loaded_prefab(world_, key);
}

}  // namespace troupe::net

#include "values.hpp"

#include <troupe/core/world.hpp>
#include <troupe/ext/files.hpp>

#include <algorithm>
#include <cmath>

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

/// It parts a root's path from the rest of a reference, whose numbers are indices and not ids.
constexpr std::string_view below_root = "//";

class UntrustedSource : public ext::ValueSource {
public:
    UntrustedSource(World& world, bool may_name_files)
        : world_{world}, may_name_files_{may_name_files} {}

    std::string asset(const std::string& name, bool /*may_be_absent*/) override {
        if (name.empty()) {
            return name;
        }
        if (!may_name_files_) {
            throw Error{"a file's name cannot come from a client"};
        }
        std::string file = ext::file_from_scene(world_, name);
        if (!ext::is_game_file(world_, file)) {
            throw Error{'"' + printable(name) + "\" is not one of the game's files here"};
        }
        return file;
    }

    Prefab prefab(const std::string& name) override {
        Prefab found = ext::loaded_prefab(world_, name);
        if (!found) {
            throw Error{"the prefab \"" + printable(name) + "\" is not loaded here"};
        }
        return found;
    }

private:
    World& world_;
    bool may_name_files_;
};

/// A verbatim source takes such a number as a text.
bool spell_if_not_finite(const ext::ValuePart& part) {
    const auto* real = std::get_if<double>(&part.value.data());
    if (real != nullptr && !std::isfinite(*real) && part.type.kind == meta::Kind::real) {
        const char* const infinity = *real > 0 ? "Infinity" : "-Infinity";
        part.value = std::isnan(*real) ? "NaN" : infinity;
    }
    return true;
}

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

void Values::write_message(ByteWriter& out, const AnyMessage& message) const {
    Value::Map with;
    for (const meta::Field& field : message.type()->fields) {
        with.emplace_back(field.name, ext::read_field(field, message.data()));
    }
    write(out.text(message.type()->name), Value{std::move(with)});
}

void Values::write(ByteWriter& out, Actor actor) const {
    std::string path = actor ? "." : "";
    for (Actor top = actor; top; top = top.parent()) {
        if (const Entry* entry = replicas_.find(top)) {
            out.varint(entry->id).text(path);
            return;
        }
        if (top.parent()) {
            path = path == "." ? path_segment(top) : path_segment(top).append("/").append(path);
        } else {
            path = replicas_.scene_ids().to_shared(top.name()).append(below_root).append(path);
        }
    }
    out.varint(0).text(path);
}

Actor Values::read_actor(ByteReader& in) const {
    const std::uint32_t id = in.varint32();
    std::string_view path = in.text();
    if (path.empty()) {
        return {};
    }
    const Entry* entry = replicas_.find(id);
    Actor top = entry == nullptr ? Actor{} : entry->actor;
    if (id == 0) {
        const std::size_t end = path.find(below_root);
        top = find_below(world_, {}, replicas_.scene_ids().to_own(path.substr(0, end)));
        path = end == std::string_view::npos ? "." : path.substr(end + below_root.size());
    }
    const Actor found = top ? find_below(world_, top, path) : Actor{};
    misses_ += found ? 0 : 1;
    return found;
}

std::string Values::reference_to(Actor actor) const {
    ByteWriter out;
    write(out, actor);
    return out.bytes;
}

Actor Values::resolve(std::string_view reference) const {
    ByteReader in{reference};
    return read_actor(in);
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
    case Tag::prefab: {
        const std::string_view key = in.text();
        const Prefab prefab = ext::loaded_prefab(world_, key);
        misses_ += prefab || key.empty() ? 0 : 1;
        return prefab;
    }
    }
    throw MalformedBytes{"a value is of an unknown kind"};
}

Value Values::portable(const meta::Field& field, Value value) const {
    ext::walk(value, field, [this](const ext::ValuePart& part) {
        auto* file = std::get_if<std::string>(&part.value.data());
        if (file != nullptr && part.type.kind == meta::Kind::asset && !file->empty()) {
            // Where any other file lies on this machine is no business of a peer's.
            *file = ext::is_game_file(world_, *file)
                        ? ext::name_from_scene(world_, *file)
                        : "(elsewhere)/" + ext::name_of(ext::path_of(*file).filename());
        }
        return true;
    });
    return value;
}

bool Values::assign(Actor actor, const Property& property, Value value) const {
    const meta::Field& field = *property.field;
    Behaviour* holder = ext::get(actor, *property.type);
    // A snapshot repeats what the scene has set, and a setter may announce a change.
    if (holder == nullptr ? !field.well_known
                          : portable(field, ext::read_field(field, holder)) == value) {
        return false;
    }
    UntrustedSource source{world_, true};
    // A script may hold any number, such as `math.huge`, and no C++ code relies on its bounds.
    source.verbatim = property.type->dynamic;
    if (source.verbatim) {
        ext::walk(value, field, spell_if_not_finite);
    }
    refuse_paths(ext::check_value(field, value, source));
    if (field.well_known) {
        actor.set(field.name, value);
    } else {
        ext::write_field(field, holder, value, actor);
    }
    return true;
}

AnyMessage Values::message(const meta::MessageDescription& type, Value with) const {
    UntrustedSource source{world_, false};
    refuse_paths(ext::check_fields(type, with, source));
    AnyMessage message{type};
    ext::write_fields(type, message.data(), with, {});
    ext::mark_authored(message);
    return message;
}

}  // namespace troupe::net

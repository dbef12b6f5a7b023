#include "manifest.hpp"

#include "field_table.hpp"

#include <troupe/behaviours/region.hpp>
#include <troupe/ext/actors.hpp>
#include <troupe/ext/files.hpp>
#include <troupe/ext/scenes.hpp>
#include <troupe/ext/worlds.hpp>

#include <fmt/format.h>

#include <xxhash.h>

namespace troupe::net {
namespace {

void describe(ByteWriter& out, const meta::FieldType& type) {
    out.plain(type.kind).plain(type.is_signed).plain(type.count);
    if (type.kind == meta::Kind::integer || type.kind == meta::Kind::real) {
        out.varint(type.size);
    }
    if (type.enumerators != nullptr) {
        for (const meta::Enumerator& each : type.enumerators()) {
            out.text(each.name);
        }
    }
    if (type.structure != nullptr) {
        // By its fields' names alone, since a struct may hold a list of itself.
        for (const meta::Field& field : type.structure().fields) {
            out.text(field.name).plain(field.type->kind);
        }
    }
    if (type.element != nullptr) {
        describe(out, *type.element);
    }
}

std::uint64_t digest_of(const meta::Description& type) {
    ByteWriter out;
    for (const meta::Field& field : type.fields) {
        describe(out.text(field.name).plain(is_sent(field)), *field.type);
    }
    return XXH3_64bits(out.bytes.data(), out.bytes.size());
}

}  // namespace

std::uint64_t digest_of_file(const std::string& file) {
    std::string text = ext::try_read_file(ext::path_of(file)).value_or("");
    std::erase(text, '\r');
    return XXH3_64bits(text.data(), text.size());
}

Manifest manifest_of(World& world) {
    Manifest manifest;
    for (const meta::BehaviourDescription* type : ext::registry_of(world).behaviours()) {
        // A subsystem's state is never sent, and a host with no display needs no renderer.
        if (!type->subsystem) {
            manifest.types["the behaviour " + ext::name_in_files(world, *type)] = digest_of(*type);
        }
    }
    for (const meta::MessageDescription* type : ext::registry_of(world).messages()) {
        manifest.types["the message " + type->name] ^= digest_of(*type);
    }
    manifest.files[Manifest::scene] = digest_of_file(ext::scene_file(world));
    for (const auto& [key, file] : ext::source_files(world)) {
        manifest.files["the file " + key] = digest_of_file(file);
    }
    for (const Region* region : ext::behaviours_of<Region>(world)) {
        if (const std::string& file = region->file.path; ext::is_game_file(world, file)) {
            auto [entry, is_new] =
                manifest.files.try_emplace("the file " + ext::name_from_scene(world, file));
            entry->second = is_new ? digest_of_file(file) : entry->second;
        }
    }
    return manifest;
}

void write(ByteWriter& out, const Manifest& manifest) {
    for (const auto* digests : {&manifest.types, &manifest.files}) {
        out.varint(digests->size());
        for (const auto& [name, digest] : *digests) {
            out.text(name).plain(digest);
        }
    }
}

Manifest read_manifest(ByteReader& in) {
    Manifest manifest;
    for (auto* digests : {&manifest.types, &manifest.files}) {
        for (std::uint64_t left = in.varint(); left > 0; --left) {
            std::string name{in.text()};
            (*digests)[std::move(name)] = in.plain<std::uint64_t>();
        }
    }
    return manifest;
}

std::string differences(const Manifest& host, const Manifest& client) {
    constexpr std::size_t most_named = 6;
    std::vector<std::string> found;
    for (const auto& [name, digest] : host.files) {
        if (const auto other = client.files.find(name);
            other != client.files.end() && other->second != digest) {
            found.push_back(name + " differs from the host's");
        }
    }
    for (const auto& [name, digest] : host.types) {
        if (const auto other = client.types.find(name); other == client.types.end()) {
            found.push_back("only the host has " + name);
        } else if (other->second != digest) {
            found.push_back(name + " has other fields than the host's");
        }
    }
    for (const auto& [name, digest] : client.types) {
        if (!host.types.contains(name)) {
            found.push_back("the host lacks " + printable(name));
        }
    }
    if (const std::size_t count = found.size(); count > most_named) {
        found.resize(most_named);
        found.push_back(fmt::format("and {} more", count - most_named));
    }
    return fmt::format("{}", fmt::join(found, "; "));
}

}  // namespace troupe::net

#include "manifest.hpp"

#include "assets/fingerprint.hpp"
#include "scene/file_paths.hpp"
#include "scene/scene_state.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

namespace troupe::net {
namespace {

void describe(Writer& out, const meta::FieldType& type) {
    out.plain(type.kind).plain(type.is_signed).plain(type.count);
    if (type.kind == meta::Kind::integer || type.kind == meta::Kind::real) {
        out.number(type.size);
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
    Writer out;
    for (const meta::Field& field : type.fields) {
        describe(out.text(field.name).plain(field.replicated), *field.type);
    }
    return assets::fingerprint_of_bytes(out.bytes);
}

/// The same with Windows's line ends, which a checkout may have added.
std::uint64_t digest_of(const std::string& file) {
    std::ostringstream bytes;
    bytes << std::ifstream{detail::path_of(file), std::ios::binary}.rdbuf();
    std::string text = std::move(bytes).str();
    std::erase(text, '\r');
    return assets::fingerprint_of_bytes(text);
}

}  // namespace

Manifest manifest_of(World& world) {
    Manifest manifest;
    for (const detail::Type& type : detail::catalog_of(world).types()) {
        // A subsystem's state is never sent, and a host with no display needs no renderer.
        if (!type.description->subsystem) {
            manifest.types["the behaviour " + type.name] = digest_of(*type.description);
        }
    }
    for (const meta::MessageDescription* type : detail::registry_of(world).messages()) {
        manifest.types["the message " + type->name] ^= digest_of(*type);
    }
    const detail::PrefabLibrary& library = detail::scene_state(world).library;
    manifest.files["the scene"] = digest_of(library.scene_file);
    for (const auto& [file, prefab] : library.files) {
        if (detail::is_json_file(file)) {
            manifest.files["the file " + detail::file_from(library.scene_file, file)] =
                digest_of(file);
        }
    }
    return manifest;
}

void write(Writer& out, const Manifest& manifest) {
    for (const auto* digests : {&manifest.types, &manifest.files}) {
        out.number(digests->size());
        for (const auto& [name, digest] : *digests) {
            out.text(name).plain(digest);
        }
    }
}

Manifest read_manifest(Reader& in) {
    Manifest manifest;
    for (auto* digests : {&manifest.types, &manifest.files}) {
        for (std::uint64_t left = in.number(); left > 0; --left) {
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

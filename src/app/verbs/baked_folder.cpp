#include "verbs/baked_folder.hpp"

#include "base/text.hpp"
#include "json/writer.hpp"
#include "scene/json.hpp"
#include "scene/run_files.hpp"

#include <troupe/core/version.hpp>
#include <troupe/ext/files.hpp>

#include <fmt/core.h>
#include <xxhash.h>

#include <random>

namespace troupe::app {
namespace {

namespace fs = std::filesystem;

constexpr int folder_version = 1;
constexpr std::string_view manifest_name = "troupe-bake.json";

struct Manifest {
    std::string scene;
    std::map<std::string, std::string> checksums;
};

std::string checksum_of(std::string_view bytes) {
    return fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

Manifest read_manifest(const fs::path& folder) {
    const std::string file = folder / manifest_name;
    scene::Tape tape{scene::read_source(file, {})};
    scene::Faults faults;
    const std::optional<scene::Json> root = parse_json(tape, tape.source->text(), 16, faults);
    faults.throw_if_failed();
    const auto member = [&](std::string_view key, scene::JsonKind kind) {
        const std::optional<scene::Json> value = root->find(key);
        if (!value || !value->is(kind)) {
            faults.give_up(root->place(), fmt::format(R"(it needs "{}", as {}; bake it again)", key,
                                                      kind_name(kind)));
        }
        return *value;
    };
    if (const auto version = root->find("bake");
        !version || version->to_value() != Value{folder_version}) {
        faults.give_up(version.value_or(*root).place(),
                       fmt::format(R"("bake" is the format's version, and this version of Troupe )"
                                   "reads only {}",
                                   folder_version));
    }
    Manifest manifest{.scene = std::string{member("scene", scene::JsonKind::string).text()},
                      .checksums = {}};
    for (const scene::Json name : member("files", scene::JsonKind::object)) {
        manifest.checksums.emplace(name.text(), name.value().text());
    }
    return manifest;
}

/// Returns the files that were added or changed since the bake. Each maps to whether the bake wrote
/// a file of that name.
std::map<std::string, bool> changes_in(const fs::path& folder) {
    const Manifest manifest = read_manifest(folder);
    std::map<std::string, bool> changes;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator{folder}) {
        const std::string name = entry.path().lexically_relative(folder);
        if (name == manifest_name || fs::is_directory(entry.symlink_status())) {
            continue;
        }
        const auto listed = manifest.checksums.find(name);
        const bool is_listed =
            listed != manifest.checksums.end() && fs::is_regular_file(entry.symlink_status());
        if (!is_listed || listed->second != checksum_of(ext::read_file(entry))) {
            changes.emplace(name, is_listed);
        }
    }
    return changes;
}

/// Copies play-testing saves to a sibling folder, because they must be neither shipped nor lost.
void back_up_saves(const fs::path& folder) {
    const auto saves =
        fs::exists(folder / manifest_name) ? changes_in(folder) : std::map<std::string, bool>{};
    const fs::path aside = fs::path{folder}.concat("-saves");
    for (const auto& [name, is_listed] : saves) {
        fs::path to = aside / name;
        for (int number = 2; fs::exists(fs::symlink_status(to)); ++number) {
            to = aside / fmt::format("{}.{}", name, number);
        }
        fs::create_directories(to.parent_path());
        ext::replace_file(to, ext::read_file(folder / name));
        fmt::print("kept the save {} as {}\n", base::printable(name),
                   base::printable(ext::name_of(to)));
    }
}

/// Swaps the names of the two folders.
void exchange(const fs::path& draft, const fs::path& old) {
    if (ext::exchange_names(draft, old)) {
        return;
    }
    const fs::path aside = fs::path{draft}.concat(".old");
    fs::rename(old, aside);
    try {
        fs::rename(draft, old);
    } catch (const fs::filesystem_error&) {
        fs::rename(aside, old);
        throw;
    }
    fs::rename(aside, draft);
}

}  // namespace

std::string scene_at(const std::string& path) {
    std::error_code absent;
    return !path.empty() && fs::is_regular_file(fs::path{path} / manifest_name, absent)
               ? ext::name_of(fs::path{path} / read_manifest(path).scene)
               : path;
}

std::optional<std::string> reason_not_to_replace(const fs::path& folder) {
    if (!fs::exists(fs::symlink_status(folder))) {
        return std::nullopt;
    }
    if (!fs::is_directory(folder)) {
        return "it is not a folder";
    }
    if (fs::is_empty(folder)) {
        return std::nullopt;
    }
    if (!fs::is_regular_file(folder / manifest_name)) {
        return "it is neither empty nor an earlier bake";
    }
    for (const auto& [name, is_listed] : changes_in(folder)) {
        if (!scene::is_save(folder / name) || fs::is_symlink(folder / name)) {
            return is_listed ? fmt::format("{} has changed since it was baked", name)
                             : fmt::format("it holds {}, which no bake wrote", name);
        }
    }
    return std::nullopt;
}

BakedFolder::BakedFolder(fs::path destination)
    : destination_{std::move(destination)},
      draft_{destination_.parent_path() / fmt::format(".baking-{:08x}", std::random_device{}())} {
    std::error_code error;
    if (!fs::create_directories(draft_, error)) {
        throw Error{fmt::format("cannot write in {}: {}", ext::name_of(destination_.parent_path()),
                                error ? error.message() : "another bake is in the way")};
    }
}

BakedFolder::~BakedFolder() {
    std::error_code ignored;
    fs::remove_all(draft_, ignored);
}

void BakedFolder::add_folder(const fs::path& name) {
    fs::create_directories(draft_ / name);
}

void BakedFolder::add_file(const fs::path& name, std::string_view bytes) {
    if (name == manifest_name || !checksums_.emplace(name, checksum_of(bytes)).second) {
        throw Error{fmt::format("a baked folder needs the name {} for itself; rename that file",
                                ext::name_of(name))};
    }
    add_folder(name.parent_path());
    ext::replace_file(draft_ / name, bytes);
}

void BakedFolder::finish(const fs::path& scene) {
    std::string text =
        fmt::format("{{\n  \"bake\": {},\n  \"made_by\": \"{}\",\n  \"scene\": ", folder_version,
                    TROUPE_VERSION);
    json::append_json_text(text, ext::name_of(scene));
    text += ",\n  \"files\": {";
    const char* separator = "\n    ";
    for (const auto& [name, checksum] : checksums_) {
        text += std::exchange(separator, ",\n    ");
        json::append_json_text(text, name);
        text += fmt::format(R"(: "{}")", checksum);
    }
    ext::replace_file(draft_ / manifest_name, text + "\n  }\n}\n");

    // Check again, because a file may have been added to the destination during the bake.
    if (const auto objection = reason_not_to_replace(destination_)) {
        throw Error{fmt::format("cannot replace {}: {}", ext::name_of(destination_), *objection)};
    }
    if (fs::exists(destination_)) {
        back_up_saves(destination_);
        exchange(draft_, destination_);
    } else {
        fs::rename(draft_, destination_);
    }
}

}  // namespace troupe::app

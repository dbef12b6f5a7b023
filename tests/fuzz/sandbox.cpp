#include "sandbox.hpp"

#include "assets/baked_file.hpp"
#include "core/actors.hpp"
#include "core/scene_services.hpp"
#include "core/values.hpp"
#include "core/worlds.hpp"
#include "scene/create/scene_state.hpp"
#include "scene/save/saves.hpp"

#include <troupe/core/module.hpp>
#include <troupe/ext/files.hpp>
#include <troupe/ext/scenes.hpp>
#include <troupe/net/net.hpp>
#include <troupe/physics/physics.hpp>
#include <troupe/scene/dump.hpp>
#include <troupe/scene/world_control.hpp>
#include <troupe/stock.hpp>
#include <troupe/visuals/visuals.hpp>

#include <fstream>
#include <sstream>

namespace troupe::fuzz {
namespace {

namespace fs = std::filesystem;

/// No time for an import, since the files that Assimp reads are not the subject.
constexpr Limits small_limits{.actors_per_file = 1000,
                              .file_bytes = 1 << 20,
                              .tree_depth = 32,
                              .json_nesting = 64,
                              .prefab_nesting = 8,
                              .nested_calls = 16,
                              .deliveries = 500,
                              .deliveries_per_actor = 0,
                              .posts_waiting = 1000,
                              .lanes = 8,
                              .import_seconds = 0};

struct Saves {
    fs::path folder;
    std::vector<fs::path> written;
};

Saves& saves() {
    static Saves only;
    return only;
}

}  // namespace

Sandbox::Sandbox() : registry_{stock_registry()} {
    add_physics(registry_);
    add_net(registry_);
    saves().folder = folder();
    fs::copy(source_root / "scenes", folder(), fs::copy_options::recursive);
    fs::copy(source_root / "tests/product/format_1", folder());
    bake_assets();
    check_walls();
}

void Sandbox::bake_assets() {
    const std::vector<fs::path> files{fs::recursive_directory_iterator{folder()}, {}};
    for (const fs::path& file : files) {
        if (const auto kind = assets::kind_by_ending(file)) {
            const bool picture = kind == assets::AssetKind::picture;
            write(file.string().append(picture ? assets::baked_picture_ending : ""), bake(file));
        }
    }
}

void Sandbox::check_walls() {
    const test::ScratchFolder outside;
    const auto world = make_world();
    world->find("@world").send(SaveGame{{outside.path() / "save"}});
    world->find("@world").send(SaveGame{{folder() / "save"}});
    world->step();
    if (!fs::is_empty(outside.path()) || !fs::exists(folder() / "save")) {
        throw std::logic_error{"SaveGame is not held to the scratch folder\n" + log_};
    }
}

std::unique_ptr<World> Sandbox::make_world() {
    const auto keep = [this](Severity /*severity*/, std::string_view text) {
        log_.append(text).append("\n");
    };
    auto world = std::make_unique<World>(
        registry_, WorldOptions{.threads = 1, .limits = small_limits, .log = keep});
    scene::scene_state(*world).waits_for_files = true;
    return world;
}

std::string Sandbox::write(const std::string& name, std::string_view bytes) {
    // A file system may flush a file that is written over.
    fs::remove(folder() / name);
    return folder_.write(name, bytes);
}

bool Sandbox::loads(World& world, const std::function<void()>& reader) {
    const auto subsystems = [&world] { return core::started_subsystems(world).size(); };
    const std::size_t started = subsystems();
    const std::uint64_t before = world.hash();
    try {
        reader();
        return true;
    } catch (const SceneError& error) {
        log_.append(error.what()).append("\n");
    }
    if (subsystems() != started) {
        // They go on, and may have begun to listen. A second try has no such excuse.
        return loads(world, reader);
    }
    if (world.hash() != before) {
        throw std::logic_error{"a file that was refused has changed the world\n" + log_};
    }
    return false;
}

void Sandbox::reset() {
    log_.clear();
    for (const fs::path& file : std::exchange(saves().written, {})) {
        fs::remove(file);
    }
}

void use(World& world) {
    // A scene may spawn as much as it likes, and that is only slow.
    const auto is_small = [&world] {
        return world.statistics().actors <= small_limits.actors_per_file;
    };
    const ext::Connection guard = ext::on_instance(world, [is_small](Actor, const Prefab&) {
        if (!is_small()) {
            throw Error{"the world is too large to fuzz"};
        }
    });
    for (int step = 0; step < 6 && is_small() && !world.quitting(); ++step) {
        world.step();
    }
    if (is_small()) {
        std::ostringstream dump;
        static_cast<void>(world.subsystem<Visuals>().draw_list(0.5F));
        write_dump(world, dump);
        static_cast<void>(scene::save_text(world, saves().folder / "save"));
    }
}

std::string bake(const fs::path& file) {
    const assets::AssetKind kind = assets::kind_by_ending(file).value();
    const assets::ImportSettings settings{.module_folders = {module_path({}).back()},
                                          .cache_folder = {}};
    return assets::encode_baked_file(file, kind, assets::load_model(file, settings, kind));
}

std::string read(const fs::path& file) {
    return ext::read_file(file);
}

}  // namespace troupe::fuzz

// A scene can send `SaveGame` with any path. The loader binds the scene library's call to this.
void troupe::ext::replace_file(const std::filesystem::path& file, std::string_view bytes,
                               Flush /*flush*/) {
    if (file.parent_path() != fuzz::saves().folder ||
        !(std::ofstream{file, std::ios::binary} << bytes)) {
        throw Error{"cannot write " + file.string()};
    }
    fuzz::saves().written.push_back(file);
}

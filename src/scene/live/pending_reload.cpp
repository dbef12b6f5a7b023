#include "live/pending_reload.hpp"

#include "live/changed_part.hpp"
#include "live/settings.hpp"
#include "scene/file_paths.hpp"

#include <algorithm>
#include <filesystem>

namespace troupe::scene {
namespace {

bool is_stale(const AssetStore::Loaded& loaded, const std::set<std::string>& changed) {
    return std::ranges::any_of(loaded.inputs,
                               [&](const std::string& file) { return changed.contains(file); });
}

bool is_there(const std::string& file) {
    std::error_code unknown;
    return std::filesystem::exists(path_of(file), unknown);
}

}  // namespace

PendingReload::PendingReload(World& world, Request from) : request{std::move(from)} {
    try {
        AssetStore::LoadedList sound = request.loaded_assets;
        std::erase_if(sound, [this](const auto& each) { return is_stale(*each, request.changed); });
        Sandbox sandbox{world, sound};
        Load load{world, library, request.game_id};
        load.reading = request.reading;
        load.reading.models = sandbox.models();
        load.reading.on_file = [this](const std::string& file) { watch.add(file); };
        load.is_reload = true;
        if (const Source text = load.text_override(request.file);
            request.may_abridge && text && request.flat->plan.text) {
            const ScenePlan& old = request.flat->plan;
            abridgement = Abridgement::of(old.list, old.text->text(), *text);
        }
        if (abridgement) {
            load.reading.abridgement = abridgement.get();
            load.reading.texts[full_path(request.file)] = abridgement->text();
        }
        try {
            prepare(load, sandbox);
        } catch (const SceneError&) {
            if (!load.lacks_types || abridgement) {
                throw;
            }
            try_new_types(sandbox, load.reading);
        }
        return;
    } catch (const SceneError& error) {
        faults = error.faults();
    } catch (const std::exception& error) {
        faults = {{.file = request.file, .message = error.what()}};
    }
    revision.reset();
}

void PendingReload::prepare(Load& load, Sandbox& sandbox) {
    read(load, sandbox);
    if (sandbox.models() != nullptr) {
        import_others(*sandbox.models(), load.faults);
    }
    load.add_to_library();
    faults = load.faults.list();
}

/// The sandbox takes the types first, so that a fault leaves the old ones running.
void PendingReload::try_new_types(Sandbox& sandbox, const LoadOptions& reading) {
    Load load{sandbox.world()};
    load.game_id = request.game_id;
    load.reading = reading;
    const ScenePlan plan = read_scene(load, request.file);
    read_prefabs(load);
    load.faults.throw_if_failed();
    sandbox.try_out(plan, {}, reading.prefab_alone, load.faults);
    load.faults.throw_if_failed();
    new_types = {ext::registry_of(sandbox.world()), declared_types(sandbox.world())};
}

void PendingReload::read(Load& load, Sandbox& sandbox) {
    ScenePlan plan = read_scene(load, request.file);
    if (plan.is_save) {
        load.faults.error(place_of_file(request.file), "this is a save, and no longer a scene");
    }
    if (abridgement) {
        if (!abridgement->is_read(plan.list)) {
            throw Error{"the abridged text was misread"};
        }
        plan.text = request.reading.texts.at(full_path(request.file));
    }
    for (const auto& prefab : load.promised()) {
        scene_prefabs.insert(prefab->file);
    }
    read_prefabs(load);
    read_regions(load);
    load.faults.throw_if_failed();
    Faults refusals;
    revision = std::make_unique<const Revision>(
        request.flat, std::make_shared<const FlatScene>(std::move(plan)), sandbox, refusals);
    const ScenePlan& fresh = revision->after->plan;
    const bool only_scene =
        request.changed.size() == request.changed.count(full_path(request.file));
    // A refused value is tried again in the whole scene, so that its error reads as on loading.
    if (!revision->is_local || !only_scene || refusals.failed() ||
        !same_settings(request.flat->plan, fresh)) {
        std::map<std::string, const ScenePlan*> streamed;
        for (const auto& [file, region] : regions) {
            streamed.emplace(file, &region.plan);
        }
        sandbox.try_out(abridgement ? changed_part(*revision) : fresh, std::move(streamed),
                        request.reading.prefab_alone, load.faults);
    }
    load.faults.throw_if_failed();
}

void PendingReload::read_prefabs(Load& load) {
    for (const std::string& file : request.prefabs) {
        if (is_there(file)) {
            load.prefab_file(file, place_of_file(file));
        }
    }
    load.read_promised();
}

void PendingReload::read_regions(Load& load) {
    for (const std::string& file : request.regions) {
        // A region reads its prefabs into its own library, so that it learns which files it uses.
        LiveTracker::Streamed& region = regions[file] = {.file = file, .files = {}, .plan = {}};
        PrefabLibrary own;
        Load inner{load.world, own, load.game_id};
        inner.reading = load.reading;
        inner.reading.on_file = [&](const std::string& full) {
            region.files.insert(full);
            watch.add(full);
        };
        region.plan = read_scene(inner, file);
        if (region.plan.is_save) {
            inner.faults.error(place_of_file(file), "this is a save, and a Region needs a scene");
        }
        load.faults.add_elsewhere(inner.faults);
        inner.add_to_library();
        own.files.clear();
        library.absorb(own);
    }
}

/// Reimports the other changed assets. The scene may not name them, and the game may no longer use
/// them, so a failure is only a warning.
void PendingReload::import_others(AssetStore& models, Faults& found) {
    for (const auto& old : request.loaded_assets) {
        try {
            if (is_stale(*old, request.changed) && is_there(old->file)) {
                models.load(old->file, old->kind);
            }
        } catch (const Error& error) {
            found.warn(place_of_file(old->file), error.what());
        }
    }
    const std::set known(request.loaded_assets.begin(), request.loaded_assets.end());
    for (const auto& loaded : models.loaded()) {
        if (!known.contains(loaded)) {
            imported.push_back(loaded);
            for (const std::string& warning : loaded->warnings) {
                found.warn(place_of_file(loaded->file), warning);
            }
        }
    }
}

}  // namespace troupe::scene

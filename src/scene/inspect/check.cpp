// Loads scenes into trial worlds, in which no actor starts.

#include "inspect/check.hpp"

#include "create/scene_build.hpp"
#include "create/scene_state.hpp"
#include "inspect/diagnosis.hpp"
#include "save/saves.hpp"
#include "scene/asset_store.hpp"
#include "scene/file_graph.hpp"
#include "scene/trial_world.hpp"

#include <troupe/ext/baking.hpp>

#include <deque>

namespace troupe {
namespace scene {
namespace {

/// Whether the file is of a module's own kind. If so, it is loaded, and a failure is a fault.
bool is_module_asset(Load& load, const std::string& file) {
    AssetStore* store = is_json_file(file) ? nullptr : ext::find<AssetStore>(load.world);
    bool claimed = store != nullptr;
    load.faults.attempt(place_of_file(file),
                        [&] { claimed = claimed && store->load_if_claimed(full_path(file)); });
    return claimed;
}

class SceneTrial {
public:
    SceneTrial(const Registry& registry, const Limits& limits, Game game)
        : game{std::move(game)}, types{registry}, registry_{registry}, limits_{limits} {}

    std::vector<Fault> run(const std::string& file) {
        if (is_save(file)) {
            return check_save(registry_, file, limits_, game);
        }
        std::vector<Fault> logged;
        const auto log = [&](Severity severity, std::string_view text) {
            Fault fault{.severity = severity, .file = file, .message = std::string{text}};
            // A model's warning names its own file.
            constexpr std::string_view mark = ": warning: ";
            if (const std::size_t at = text.find(mark);
                severity == Severity::warning && at != text.npos) {
                fault.file = text.substr(0, at);
                fault.message = text.substr(at + mark.size());
            }
            if (severity != Severity::info) {
                logged.push_back(std::move(fault));
            }
        };
        TrialWorld world{registry_, limits_, log};
        scene_state(world).game = game;
        declared_types(world).origins = origins;
        std::vector<Fault> faults;
        try {
            faults = try_in(world, file);
        } catch (const SceneError& error) {
            faults = error.faults();
        }
        needs_baker = !ext::find_all<ext::SceneBaker>(world, ext::Start::no).empty();
        faults.insert(faults.end(), logged.begin(), logged.end());
        return faults;
    }

    /// `run` updates these to what they are after the scene has loaded.
    Game game;
    Registry types;
    TypeOrigins origins;
    LoadOptions reading;
    /// Also look for what would go wrong once the scene runs, and collect the files that it names.
    bool diagnoses = false;
    std::vector<FileReference> file_references;
    bool needs_baker = false;

private:
    std::vector<Fault> try_in(World& world, const std::string& file) {
        Load load{world};
        load.reading = reading;
        load.file_references = diagnoses ? &file_references : nullptr;
        if (diagnoses && is_module_asset(load, file)) {
            return load.faults.list();
        }
        const ScenePlan plan = read_scene(load, file);
        if (plan.is_save) {
            return check_save(registry_, file, limits_, game);
        }
        game.enter_scene(full_path(file), plan.game_id);
        if (diagnoses) {
            types = ext::registry_of(world);
            origins = declared_types(world).origins;
            collect_mentioned(world, file);
        }
        const bool scene = plan.single_name.empty();
        SceneBuild build{load, plan, scene ? Builder::Paths::strict : Builder::Paths::prefab_alone};
        check_built(build.builder, load.faults, scene ? Placement::placed : Placement::unknown);
        if (diagnoses && !load.faults.failed()) {
            diagnose_subsystems(world, build.builder, plan, diagnosed_);
            if (scene) {
                run_scene_checks(world, build.builder, file, diagnosed_);
            }
        }
        if (scene) {
            try_regions(load, build.builder, 0);
        }
        try_prefabs(load, scene);
        try_named_assets(load);
        load.faults.add_all(diagnosed_);
        return load.faults.list();
    }

    /// Loads the modules' assets that no setter has loaded, such as a sound that a wire names.
    void try_named_assets(Load& load) {
        AssetStore* store = load.faults.failed() ? nullptr : ext::find<AssetStore>(load.world);
        for (const FileReference& reference : file_references) {
            if (store != nullptr && reference.use == FileReference::Use::any) {
                load.faults.attempt(reference.place,
                                    [&] { store->load_if_claimed(reference.file); });
            }
        }
    }

    /// A script cannot read a JSON file as data, so one that it names is a scene or a prefab.
    void collect_mentioned(World& world, const std::string& scene) {
        for (const auto& [text, file] : files_named_by_scripts(world, scene)) {
            if (text.ends_with(".json")) {
                FileReference& reference = file_references.emplace_back();
                reference.file = file;
                reference.use = FileReference::Use::scene;
            }
        }
    }

    void check_built(Builder& builder, Faults& faults, Placement placement) {
        builder.check_wires();
        // After a fault some values are missing, so further findings would only be noise.
        if (diagnoses && !faults.failed()) {
            diagnose(builder, game, placement, diagnosed_);
        }
    }

    /// Instantiates each prefab beside the scene, since a prefab may not be used until it is
    /// spawned.
    void try_prefabs(Load& load, bool in_scene) {
        for (const auto& prefab : load.promised()) {
            if (const auto blueprint = prefab->blueprint; blueprint && !load.incomplete) {
                // If the scene uses the prefab, its errors were already reported under the
                // instance's path.
                Faults trial;
                core::ActorBatch batch{load.world};
                Builder builder{
                    load.world, batch, trial,
                    in_scene ? Builder::Paths::prefab_in_scene : Builder::Paths::prefab_alone};
                builder.create(*blueprint, {}, prefab->name(), blueprint->tags);
                builder.fill();
                builder.check_wires();
                // A prefab that is never spawned directly may leave values for its instances to
                // set.
                if (diagnoses && !trial.failed() && !load.faults.failed() &&
                    load.spawnable.contains(prefab.get())) {
                    diagnose(builder, game, in_scene ? Placement::in_scene : Placement::unknown,
                             diagnosed_);
                }
                load.faults.add_elsewhere(trial);
            }
        }
    }

    /// Builds each region's scene under the first actor that names it, and then rolls it back.
    void try_regions(Load& load, const Builder& outer, std::uint32_t depth) {
        for (const auto& [holder, file] : outer.held_scenes()) {
            if (load.incomplete || depth == limits_.prefab_nesting ||
                !regions_.insert(file).second) {
                continue;
            }
            const ScenePlan plan = read_scene(load, file);
            if (plan.is_save) {
                load.faults.error(place_of_file(file),
                                  "this is a save, and a Region needs a scene");
            }
            core::ActorBatch batch{load.world};
            const core::SceneRoot under{load.world, holder};
            Builder builder{load.world, batch, load.faults};
            for (const auto& root : load.incomplete ? decltype(plan.roots){} : plan.roots) {
                builder.create(*root, holder, plan.name_of(*root), root->tags);
            }
            builder.fill();
            check_built(builder, load.faults, Placement::placed);
            try_regions(load, builder, depth + 1);
        }
    }

    const Registry& registry_;
    Limits limits_;
    std::set<std::string> regions_;
    Faults diagnosed_;
};

}  // namespace

std::vector<Fault> try_scene(World& world, const std::string& file, const LoadOptions& reading,
                             Diagnosis diagnosis) {
    SceneTrial trial{ext::registry_of(world), world.limits(), game_of(world)};
    trial.origins = declared_types(world).origins;
    trial.reading = reading;
    trial.diagnoses = diagnosis == Diagnosis::yes;
    return trial.run(file);
}

bool needs_baker(const Registry& registry, const std::string& file) {
    SceneTrial trial{registry, Limits{}, {}};
    const std::vector<Fault> faults = trial.run(file);
    return trial.needs_baker &&
           std::ranges::find(faults, Severity::error, &Fault::severity) == faults.end();
}

}  // namespace scene

std::vector<Fault> check_scene(const Registry& registry, const std::string& file,
                               const Limits& limits) {
    using namespace scene;
    std::vector<Fault> all;
    // Scenes share prefabs, whose faults are listed once.
    std::set<std::string> listed;
    std::set<std::string> seen{full_path(file)};
    struct Next {
        std::string file;
        Game game;
        Registry types;
        TypeOrigins origins;
    };
    for (std::deque<Next> waiting{{file, {}, registry, {}}}; !waiting.empty();
         waiting.pop_front()) {
        SceneTrial trial{waiting.front().types, limits, waiting.front().game};
        trial.origins = waiting.front().origins;
        trial.diagnoses = true;
        for (Fault& fault : trial.run(waiting.front().file)) {
            Fault same = fault;
            same.file = full_path(fault.file);
            if (listed.insert(same.text()).second) {
                all.push_back(std::move(fault));
            }
        }
        for (const FileReference& reference : trial.file_references) {
            if (reference.use == FileReference::Use::scene &&
                !reference.written.starts_with(core::user_scheme) &&
                seen.insert(reference.file).second) {
                waiting.push_back({name_of(path_of(file).parent_path() /
                                           path_of(file_from(file, reference.file))),
                                   trial.game, trial.types, trial.origins});
            }
        }
    }
    return all;
}

}  // namespace troupe

// A reload has two halves. A `PendingReload` reads and validates the files without touching the
// world, mostly on another thread. If it has no errors, it is then applied between two steps.

#include <troupe/scene/live_scene.hpp>

#include "core/actors.hpp"
#include "core/exclusive_lock.hpp"
#include "core/scene_services.hpp"
#include "core/values.hpp"
#include "core/worlds.hpp"
#include "create/scene_build.hpp"
#include "create/scene_state.hpp"
#include "inspect/check.hpp"
#include "live/asset_users.hpp"
#include "live/authored.hpp"
#include "live/pending_reload.hpp"
#include "live/regions.hpp"
#include "live/settings.hpp"
#include "save/saves.hpp"
#include "scene/file_paths.hpp"

#include <troupe/scene/recording.hpp>

#include <algorithm>
#include <chrono>
#include <future>

namespace troupe {

using namespace scene;

namespace {

using Time = std::chrono::steady_clock;

/// Whether the file may be a model whose import has failed.
bool is_unread(const std::string& file, const std::vector<Fault>& faults) {
    const std::string name = name_of(path_of(file).filename());
    return !is_json_file(file) && std::ranges::any_of(faults, [&](const Fault& fault) {
        return fault.message.find(name) != std::string::npos;
    });
}

}  // namespace

struct LiveScene::State {
    explicit State(World& into) : world{into}, scene{scene_state(into)} {
        if (scene.tracker != nullptr) {
            throw Error{"a world has one LiveScene at a time"};
        }
        scene.tracker = &tracker;
        tracker.reading.on_file = [this](const std::string& full) { watch.add(full); };
        tracker.on_load = [this](const std::string& name, const Load& load, const ScenePlan& plan,
                                 ActorList actors) {
            adopt_scene(name, load, plan, std::move(actors));
        };
        tracker.on_arrival = [this] { catch_up(); };
        tracker.bookmark = [this] { return bookmark(); };
        before_new_types = ext::before_types_change(world, [this] {
            // The reload in progress and the sandbox both use the old types.
            if (pending.valid()) {
                pending.wait();
                is_outdated = true;
            }
            cached_sandbox.reset();
            is_clean = false;
        });
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { scene.tracker = nullptr; }

    void adopt_scene(const std::string& name, const Load& load, const ScenePlan& plan,
                     ActorList actors);
    void set_actors(ActorList actors);
    bool adopt_saved_scene();
    bool follow_save();
    LiveTracker::Bookmark bookmark();
    bool override_text(const std::string& of, std::string text);
    AssetStore::LoadedList loaded_assets();
    Sandbox& sandbox();
    void watch_others();
    PendingReload::Request request();
    bool conclude(PendingReload& prepared);
    void take_prefabs(PendingReload& prepared);
    void revise_instances(core::ActorBatch& batch, Faults& refused);
    void revise_arrivals(core::ActorBatch& batch, Faults& refused);
    void catch_up();
    void end_recording();
    void apply(PendingReload& prepared);

    World& world;
    SceneState& scene;
    LiveTracker tracker;
    /// The scene that is being followed, and the one that was first loaded.
    std::string file;
    std::string own_file;
    std::vector<Fault> faults;

    std::shared_ptr<const FlatScene> flat;
    ActorList actor_list;
    /// The prefab files that the scene uses, directly or indirectly.
    std::set<std::string> scene_prefabs;
    /// The world's generation when the actors were found. Loading a save changes the generation.
    std::uint32_t generation = 0;
    /// Both are made on first use. `nodes` is keyed by actor id.
    boost::unordered_flat_map<std::uint64_t, std::uint32_t> nodes;
    std::optional<Sandbox> cached_sandbox;

    FileWatch watch;
    /// Folders watched after a failed import. Its missing file is unknown, but may appear in them.
    FileWatch folders;
    /// The files that have changed since the last successful reload.
    std::set<std::string> unapplied;
    bool has_reloaded = false;
    /// The reading that the world follows found no faults.
    bool is_clean = false;
    /// The reading of the last bookmark.
    const FlatScene* bookmarked = nullptr;
    /// The world's types have changed since the pending reload began.
    bool is_outdated = false;
    Time::time_point next_poll;
    ext::Connection before_new_types;
    /// Declared last, so that its thread is joined first.
    std::future<std::unique_ptr<PendingReload>> pending;
};

void LiveScene::State::adopt_scene(const std::string& name, const Load& load, const ScenePlan& plan,
                                   ActorList actors) {
    file = name;
    faults = load.faults.list();
    is_clean = faults.empty();
    flat = std::make_shared<const FlatScene>(plan);
    actors.insert(actors.begin(), Actor{});
    set_actors(std::move(actors));
    scene_prefabs.clear();
    for (const auto& prefab : load.promised()) {
        scene_prefabs.insert(prefab->file);
    }
    watch_others();
}

void LiveScene::State::set_actors(ActorList actors) {
    if (actors != actor_list) {
        nodes.clear();
    }
    actor_list = std::move(actors);
    generation = core::generation_of(world);
}

/// The ids of that scene's actors are unknown, so only those with names will be found.
bool LiveScene::State::adopt_saved_scene() try {
    const std::string saved = scene.library.scene_file;
    Load load{world};
    load.reading = tracker.reading;
    const ScenePlan plan = read_scene(load, saved);
    load.faults.throw_if_failed();
    load.add_to_library();
    adopt_scene(saved, load, plan, {});
    actor_list.resize(flat->size());
    return true;
} catch (const SceneError&) {
    return false;
}

/// A save brings the actors back under new handles, with the ids that they had. Returns false while
/// the save's scene cannot be read, and so cannot be followed.
bool LiveScene::State::follow_save() {
    if (generation == core::generation_of(world)) {
        return true;
    }
    find_regions_again(world, tracker);
    if (scene.library.scene_file != full_path(file) && !adopt_saved_scene()) {
        actor_list.assign(actor_list.size(), {});
        nodes.clear();
        return false;
    }
    ActorList found(actor_list.size());
    for (std::uint32_t node = 1; node < flat->size(); ++node) {
        const std::uint32_t parent = (*flat)[node].parent;
        const auto child = [&](const std::string& name) {
            return parent == 0 ? world.find('/' + name) : found[parent].find(name);
        };
        const std::string& name = flat->name(node);
        found[node] = child(name + '#' + std::to_string(actor_list[node].id()));
        found[node] = found[node] || name.empty() ? found[node] : child(name);
    }
    set_actors(std::move(found));
    return true;
}

LiveTracker::Bookmark LiveScene::State::bookmark() {
    follow_save();
    tracker.forget_the_dead();
    PrefabLibrary& library = scene.library;
    std::vector<std::pair<std::shared_ptr<StoredPrefab>, StoredPrefab::Contents>> prefabs;
    for (const auto& weak : library.all) {
        if (const auto prefab = weak.lock()) {
            prefabs.emplace_back(prefab, prefab->contents());
        }
    }
    std::size_t bytes = actor_list.size() * sizeof(Actor);
    for (const LiveTracker::Instance& instance : tracker.instances) {
        bytes += sizeof(instance) + (instance.actors.size() * sizeof(Actor));
    }
    // The first bookmark of each reading keeps that reading alive.
    if (std::exchange(bookmarked, flat.get()) != flat.get() && flat->plan.text) {
        bytes += flat->plan.text->text().size() + (flat->size() * sizeof(FlatScene::Node));
    }
    const auto return_with = [this, prefabs, file = file, flat = flat, actors = actor_list,
                              instances = tracker.instances, texts = tracker.reading.texts,
                              files = library.files,
                              scene_prefabs = scene_prefabs](const std::function<void()>& restore) {
        pending = {};
        for (const auto& [prefab, contents] : prefabs) {
            prefab->set_contents(contents);
        }
        scene.library.files = files;
        tracker.reading.texts = texts;
        restore();
        this->file = file;
        this->flat = flat;
        this->scene_prefabs = scene_prefabs;
        tracker.instances.clear();
        set_actors(tracker.find_again(world, instances, actors));
        find_regions_again(world, tracker);
        is_clean = false;
    };
    return {return_with, bytes};
}

bool LiveScene::State::override_text(const std::string& of, std::string text) {
    try {
        tracker.reading.texts[full_path(of)] = source_of(of, std::move(text), world.limits());
        return true;
    } catch (const Error& error) {
        faults = {{.file = of, .message = error.what()}};
        return false;
    }
}

AssetStore::LoadedList LiveScene::State::loaded_assets() {
    AssetStore* models = ext::find<AssetStore>(world, ext::Start::no);
    return models != nullptr ? models->loaded() : AssetStore::LoadedList{};
}

Sandbox& LiveScene::State::sandbox() {
    return cached_sandbox ? *cached_sandbox : cached_sandbox.emplace(world, loaded_assets());
}

/// Watches the files that the game has read since it began, and those that imports have accessed.
void LiveScene::State::watch_others() {
    for (const std::string& named : scene.library.named_files) {
        watch.add(named);
    }
    for (const auto& loaded : loaded_assets()) {
        for (const std::string& input : loaded->inputs) {
            watch.add(input);
        }
    }
    for (const auto& [region, followed] : tracker.regions) {
        for (const std::string& read : followed.newest().files) {
            watch.add(read);
        }
    }
}

PendingReload::Request LiveScene::State::request() {
    follow_save();
    unapplied.merge(watch.changed);
    watch.changed.clear();
    PendingReload::Request request{.file = file,
                                   .game_id = scene.game.id(),
                                   .reading = tracker.reading,
                                   .flat = flat,
                                   .changed = unapplied,
                                   .loaded_assets = loaded_assets()};
    for (const auto& [full, prefab] : scene.library.files) {
        if (!scene_prefabs.contains(full)) {
            request.prefabs.insert(full);
        }
    }
    request.may_abridge = is_clean && unapplied.empty();
    std::set<std::string> touched = unapplied;
    for (const auto& loaded : request.loaded_assets) {
        if (std::ranges::any_of(loaded->inputs, [&](auto& of) { return unapplied.contains(of); })) {
            touched.insert(loaded->file);
        }
    }
    for (const auto& [region, followed] : tracker.regions) {
        const LiveTracker::Streamed& built = followed.newest();
        if (ext::exists(region) &&
            std::ranges::any_of(built.files, [&](auto& of) { return touched.contains(of); })) {
            request.regions.insert(built.file);
        }
    }
    return request;
}

bool LiveScene::State::conclude(PendingReload& prepared) {
    core::require_outermost(world, "a reload");
    watch.add(prepared.watch);
    if (const bool is_followed = follow_save();
        std::exchange(is_outdated, false) || !is_followed || prepared.request.flat != flat) {
        // Another scene or type has been loaded meanwhile, and it may use the same files.
        watch.changed.insert(unapplied.begin(), unapplied.end());
        return false;
    }
    if (prepared.abridgement && !prepared.faults.empty()) {
        PendingReload::Request whole = request();
        whole.may_abridge = false;
        PendingReload again{world, std::move(whole)};
        return conclude(again);
    }
    if (prepared.new_types) {
        end_recording();
        const std::vector<Fault> warnings = take_types(world, std::move(*prepared.new_types));
        PendingReload again{world, request()};
        const bool applied = conclude(again);
        faults.insert(faults.end(), warnings.begin(), warnings.end());
        return applied;
    }
    faults = std::move(prepared.faults);
    folders = {};
    if (!prepared.revision) {
        for (const std::string& read : prepared.watch.files()) {
            if (is_unread(read, faults)) {
                folders.add(name_of(path_of(read).parent_path()));
            }
        }
        return false;
    }
    is_clean = faults.empty();
    apply(prepared);
    if (scene.timeline != nullptr) {
        scene.timeline->after_reload();
    }
    watch_others();
    return true;
}

/// Updates prefabs in place, so that existing handles stay valid and spawn the new contents.
void LiveScene::State::take_prefabs(PendingReload& prepared) {
    PrefabLibrary& library = scene.library;
    const auto key_of = [](const StoredPrefab& prefab) {
        return prefab.group ? std::pair{prefab.group->file, prefab.name()}
                            : std::pair{prefab.file, std::string{}};
    };
    std::map<std::pair<std::string, std::string>, std::shared_ptr<StoredPrefab>> fresh;
    for (const auto& weak : prepared.library.all) {
        if (const auto prefab = weak.lock()) {
            fresh.emplace(key_of(*prefab), prefab);
        }
    }
    for (const auto& weak : library.all) {
        const auto old = weak.lock();
        if (const auto found = old ? fresh.find(key_of(*old)) : fresh.end(); found != fresh.end()) {
            old->set_contents(found->second->contents());
        }
    }
    for (const auto& entry : flat->plan.prefabs) {
        library.named.erase(entry.first);
    }
    for (const auto& [name, prefab] : prepared.revision->after->plan.prefabs) {
        library.named.insert_or_assign(name, prefab);
    }
    if (prepared.abridgement) {
        scene_prefabs.merge(prepared.scene_prefabs);
        prepared.scene_prefabs = std::exchange(scene_prefabs, {});
    }
    for (const std::string& full :
         std::exchange(scene_prefabs, std::move(prepared.scene_prefabs))) {
        library.files.erase(full);
    }
    library.add_declaring(prepared.library.declaring);
    library.absorb(prepared.library);
}

void LiveScene::State::revise_instances(core::ActorBatch& batch, Faults& refused) {
    tracker.forget_the_dead();
    // A setter may spawn more instances.
    std::vector<LiveTracker::Instance> instances = std::exchange(tracker.instances, {});
    std::ranges::sort(instances, {}, [](const auto& each) { return each.actors.front(); });
    std::map<const Blueprint*, Revision> revisions;
    for (auto& [prefab, blueprint, actors] : instances) {
        if (!prefab->blueprint || prefab->blueprint == blueprint ||
            std::ranges::any_of(actors, &Actor::away)) {
            continue;
        }
        if (Faults refusals; !revisions.contains(blueprint.get())) {
            revisions.try_emplace(blueprint.get(), std::make_shared<FlatScene>(blueprint),
                                  std::make_shared<FlatScene>(prefab->blueprint), sandbox(),
                                  refusals);
        }
        if (const Revision& revision = revisions.at(blueprint.get()); !revision.empty()) {
            actors.insert(actors.begin(), Actor{});
            actors = revise(world, batch, revision, actors, refused);
            actors.erase(actors.begin());
        }
        blueprint = prefab->blueprint;
    }
    std::ranges::move(instances, std::back_inserter(tracker.instances));
}

/// Actors that are away in an unloaded region get their changes once they have come back.
void LiveScene::State::revise_arrivals(core::ActorBatch& batch, Faults& refused) {
    revise_instances(batch, refused);
    revise_regions(
        world, batch, tracker, actor_list, [this]() -> Sandbox& { return sandbox(); }, refused);
}

void LiveScene::State::catch_up() {
    if (!has_reloaded) {
        return;
    }
    follow_save();
    Faults refused;
    core::ActorBatch batch{world};
    revise_arrivals(batch, refused);
    std::ranges::copy(refused.list(), std::back_inserter(faults));
    batch.finish();
}

void LiveScene::State::end_recording() {
    if (scene.timeline != nullptr) {
        scene.timeline->before_reload();
    } else if (scene.recorder) {
        stop_recording(world);
        world.log(Severity::warning, "the recording ends here, since it cannot hold a reload");
    }
}

void LiveScene::State::apply(PendingReload& prepared) {
    const Revision& revision = *prepared.revision;
    const ScenePlan& old = revision.before->plan;
    const ScenePlan& fresh = revision.after->plan;
    end_recording();
    std::set<std::string> assets = std::exchange(unapplied, {});
    assets.erase(full_path(file));
    for (const auto& loaded : prepared.imported) {
        ext::find<AssetStore>(world)->keep(loaded);
        cached_sandbox.reset();
        if (std::ranges::any_of(prepared.request.loaded_assets,
                                [&](const auto& had) { return had->file == loaded->file; })) {
            assets.insert(loaded->file);
        }
    }
    take_prefabs(prepared);
    scene.game.enter_scene(scene.library.scene_file, fresh.game_id);
    has_reloaded = true;

    Faults refused;
    const core::ExclusiveLock lock{world};
    core::ActorBatch batch{world};
    revise_settings(world, old, fresh, false, refused);
    set_actors(revise(world, batch, revision, actor_list, refused));
    flat = revision.after;
    revise_settings(world, old, fresh, true, refused);
    for (auto& [region, followed] : tracker.regions) {
        if (const auto read = prepared.regions.find(followed.built.file);
            read != prepared.regions.end()) {
            followed.next = read->second;
        }
    }
    revise_arrivals(batch, refused);
    if (!assets.empty()) {
        refresh_users(world, assets, refused);
    }
    std::ranges::copy(refused.list(), std::back_inserter(faults));
    batch.finish();
    core::copy_bindings(world);
}

LiveScene::LiveScene(World& world, const std::string& file, LiveSceneOptions options)
    : state_{std::make_unique<State>(world)} {
    state_->file = state_->own_file = file;
    state_->tracker.reading.skip_unknown = options.skip_unknown;
    state_->tracker.reading.prefab_alone = options.prefab_alone || !options.prefab.empty();
    state_->tracker.reading.prefab = options.prefab;
    state_->scene.is_rehearsal = options.is_rehearsal;
    for (auto& [other, text] : options.other_texts) {
        if (!state_->override_text(other, std::move(text))) {
            throw SceneError{state_->faults};
        }
    }
    if (options.text && !state_->override_text(file, std::move(*options.text))) {
        throw SceneError{state_->faults};
    }
    if ((!options.text && is_save(file)) || !add_scene(world, file, &state_->tracker)) {
        throw SceneError{
            {{.file = file, .message = "this is a save, which has no files to follow"}}};
    }
}

LiveScene::~LiveScene() = default;

bool LiveScene::poll() {
    State& state = *state_;
    if (state.pending.valid()) {
        return state.pending.wait_for(Time::duration::zero()) == std::future_status::ready &&
               state.conclude(*state.pending.get());
    }
    if (Time::now() < state.next_poll) {
        return false;
    }
    state.watch_others();
    const bool files_unsettled = state.watch.poll();
    const bool folders_unsettled = state.folders.poll();
    state.next_poll = Time::now() + FileWatch::settling_time;
    if (!state.follow_save()) {
        return false;
    }
    for (const auto& entry : state.tracker.reading.texts) {
        state.watch.changed.erase(entry.first);
    }
    if (!files_unsettled && !folders_unsettled &&
        !(state.watch.changed.empty() && state.folders.changed.empty())) {
        state.pending = std::async(
            std::launch::async, [&world = state.world, request = state.request()]() mutable {
                return std::make_unique<PendingReload>(world, std::move(request));
            });
    }
    return false;
}

bool LiveScene::reload() {
    State& state = *state_;
    state.pending = {};
    state.is_outdated = false;
    if (!state.follow_save()) {
        return false;
    }
    state.watch_others();
    state.watch.poll();
    PendingReload prepared{state.world, state.request()};
    return state.conclude(prepared);
}

std::vector<Fault> LiveScene::check() const {
    LoadOptions reading = state_->tracker.reading;
    reading.on_file = {};
    return try_scene(state_->world, state_->file, reading, Diagnosis::yes);
}

bool LiveScene::set_text(std::string text) {
    return state_->override_text(state_->own_file, std::move(text)) && reload();
}

bool LiveScene::set_other_texts(const std::map<std::string, std::string>& texts) {
    State& state = *state_;
    std::map<std::string, Source>& given = state.tracker.reading.texts;
    const std::map<std::string, Source> before = given;
    std::erase_if(given,
                  [&](const auto& entry) { return entry.first != full_path(state.own_file); });
    for (const auto& [other, text] : texts) {
        if (!state.override_text(other, text)) {
            return false;
        }
    }
    const auto text_in = [](const std::map<std::string, Source>& all, const std::string& full) {
        return all.contains(full) ? all.at(full)->text() : "";
    };
    for (const auto* all : {&before, &std::as_const(given)}) {
        for (const auto& entry : *all) {
            if (text_in(before, entry.first) != text_in(given, entry.first)) {
                state.unapplied.insert(entry.first);
            }
        }
    }
    return state.unapplied.empty() || reload();
}

const std::vector<Fault>& LiveScene::faults() const {
    return state_->faults;
}

const std::string& LiveScene::file() const {
    return state_->file;
}

std::optional<AuthoredActor> LiveScene::authored(Actor actor) const {
    State& state = *state_;
    state.follow_save();
    const auto count = static_cast<std::uint32_t>(state.actor_list.size());
    for (std::uint32_t node = state.nodes.empty() ? 1 : count; node < count; ++node) {
        state.nodes.emplace(state.actor_list[node].id(), node);
    }
    const auto found = state.nodes.find(actor.id());
    if (!actor || found == state.nodes.end() || state.actor_list[found->second] != actor) {
        return std::nullopt;
    }
    return authored_at(*state.flat, state.actor_list, found->second, state.sandbox(),
                       core::catalog_of(state.world));
}

std::optional<Value> LiveScene::setting(std::string_view holder, std::string_view name) const {
    const ScenePlan& plan = state_->flat->plan;
    if (holder == "settings") {
        const Value value = name == "seed" ? Value{plan.seed} : Value{plan.steps_per_second};
        return value.is_null() ? std::optional<Value>{}
                               : std::optional<Value>{std::in_place, value};
    }
    for (const Assignment& each : std::views::reverse(plan.settings)) {
        if ('@' + each.type->name == holder && each.field->name == name) {
            return each.value;
        }
    }
    return {};
}

std::vector<std::string> LiveScene::prefab_names() const {
    std::vector<std::string> names;
    for (const auto& entry : state_->flat->plan.prefabs) {
        names.push_back(entry.first);
    }
    return names;
}

std::vector<std::string> LiveScene::prefab_files() const {
    return {state_->scene_prefabs.begin(), state_->scene_prefabs.end()};
}

}  // namespace troupe

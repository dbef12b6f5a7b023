#include "create/scene_state.hpp"

#include "core/actors.hpp"
#include "core/module_names.hpp"
#include "core/scene_services.hpp"
#include "core/values.hpp"
#include "core/worlds.hpp"
#include "read/load.hpp"
#include "replay/exact_forms.hpp"

#include <fmt/core.h>

namespace troupe::scene {

Prefab SceneState::prefab(const std::string& name) {
    return find_prefab(world_, name, false);
}

std::string SceneState::portable_name(const std::string& text, bool is_file) const {
    return is_file || library.named_files.contains(text) || library.optional_files.contains(text)
               ? game.portable_name(text)
               : game.name_inside(text).value_or(text);
}

void SceneState::deliver_inputs(std::uint64_t step) {
    while (!inputs.empty() && inputs.begin()->first <= step) {
        deliver(inputs.extract(inputs.begin()).mapped());
    }
}

void SceneState::note_input(Actor actor, const AnyMessage& message) {
    if (recorder) {
        recorder->add(actor, message);
    }
}

void SceneState::end_step() {
    first_save.reset();
    if (!wanted_saves.empty()) {
        changer_.write_saves();
    }
    if (next) {
        changer_.change_scene(*std::exchange(next, std::nullopt));
    }
    if (recorder && !recorder->end_step()) {
        recorder.reset();
    }
    replay.compare(world_);
    if (timeline != nullptr) {
        timeline->end_step();
    }
}

void SceneState::resolve_later_type(Input& input) const {
    const meta::MessageDescription& type = core::catalog_of(world_).message(input.later_type);
    for (const meta::Field& field : type.fields) {
        if (const Value* value = input.later_with.find(field.name)) {
            input.unchecked.push_back({.field = &field, .value = *value, .place = input.place});
        }
    }
    input.type = &type;
}

void SceneState::deliver(Input input) {
    Faults faults;
    if (input.type == nullptr && !faults.attempt(input.place, [&] { resolve_later_type(input); })) {
        log_faults(world_, faults.list());
        return;
    }
    const Actor actor = core::find_even_away(world_, input.to);
    AnyMessage message{*input.type};
    ext::mark_authored(message);
    if (ext::exists(actor)) {
        // A path cannot be resolved from an actor that is away. A recording's paths are absolute,
        // so any root serves as the origin.
        const Actor origin = actor ? actor : world_.roots().front();
        for (const Assignment& part : input.unchecked) {
            faults.attempt(part.place, [&] {
                ext::write_field(*part.field, message.data(), from_exact_forms(world_, part),
                                 origin);
            });
        }
        for (const Assignment& part : input.with) {
            faults.attempt(part.place, [&] {
                ext::write_field(*part.field, message.data(), part.value, origin);
            });
        }
    } else {
        faults.error(
            input.place,
            fmt::format(R"(there is no actor at "{}" in step {}{})", input.to, world_.steps(),
                        core::module_hint_for_path(core::catalog_of(world_), input.to)));
    }
    if (!faults.failed()) {
        core::deliver_input(world_, actor, message);
        return;
    }
    log_faults(world_, faults.list());
}

SceneState& scene_state(World& world) {
    std::unique_ptr<core::SceneServices>& hooks = core::scene_services(world);
    if (!hooks) {
        const core::ExclusiveLock lock{world};
        // Another lane may have created the state while this lane waited for the lock.
        hooks = hooks ? std::move(hooks) : std::make_unique<SceneState>(world);
    }
    return static_cast<SceneState&>(*hooks);
}

Game& game_of(World& world) {
    return scene_state(world).game;
}

PrefabLibrary& library_of(World& world) {
    return scene_state(world).library;
}

DeclaredTypes& declared_types(World& world) {
    return scene_state(world).declared;
}

Prefab find_prefab(World& world, const std::string& name_or_file, bool from_working_folder) {
    PrefabLibrary& library = scene_state(world).library;
    if (const auto named = library.named.find(name_or_file); named != library.named.end()) {
        return handle_of(named->second);
    }
    if (const auto file = library.files.find(name_or_file); file != library.files.end()) {
        return handle_of(file->second);
    }
    Load load{world};
    const Place place = place_of_file(name_or_file);
    Document& holder =
        load.add_document(place_of_file(from_working_folder ? "" : library.scene_file).source);
    holder.named = library.named;
    std::shared_ptr<StoredPrefab> prefab;
    load.faults.attempt(place, [&] { prefab = holder.prefab(name_or_file, place); });
    load.read_promised();
    load.keep();
    return handle_of(std::move(prefab));
}

}  // namespace troupe::scene

#include "read/load.hpp"

#include "read/actor_reader.hpp"
#include "scene/asset_store.hpp"
#include "scene/defaults.hpp"
#include "scene/file_paths.hpp"
#include "scene/json.hpp"
#include "scene/trial_world.hpp"

#include <fmt/core.h>

#include <ranges>

namespace troupe::scene {

Load::Load(World& into)
    : lock_{into},
      world{into},
      library{library_of(into)},
      game_id{game_of(into).id()},
      has_world{true} {}

Load::~Load() {
    if (!kept_) {
        for (const auto& prefab : promised_) {
            prefab->blueprint.reset();
        }
    }
}

Source Load::read_model(const std::string& file) {
    AssetStore* reader = reading.models != nullptr ? reading.models : ext::find<AssetStore>(world);
    if (reader == nullptr) {
        throw Error{fmt::format(R"("{}" is not JSON, and this program has no "models" subsystem )"
                                "to read it as a model",
                                file)};
    }
    return std::make_shared<SourceText>(file, reader->prefab_text(full_path(file)));
}

Source Load::text_override(const std::string& file) const {
    const auto found =
        reading.texts.empty() ? reading.texts.end() : reading.texts.find(full_path(file));
    return found != reading.texts.end() ? found->second : nullptr;
}

std::optional<Load::Opened> Load::open(const std::string& file, const Place& wanted_at) {
    const Limits& limits = world.limits();
    Source source = text_override(file);
    if (!source && reading.on_file) {
        reading.on_file(full_path(file));
    }
    const bool json = source || is_json_file(file);
    if (!source && !faults.attempt(json ? place_of_file(file) : wanted_at, [&] {
            source = json ? read_source(file, limits) : read_model(file);
        })) {
        return std::nullopt;
    }
    // A model's nodes nest in its text, but they are subject only to the limit on a tree's depth.
    const std::uint64_t nesting = limits.json_nesting + (json ? 0 : 2ULL * limits.tree_depth);
    Document& document = add_document(source);
    document.imported = !json;
    const std::optional<Json> root = parse_json(document.tape, source->text(), nesting, faults);
    if (!root || !document.expect(*root, JsonKind::object, "a scene or prefab file")) {
        return std::nullopt;
    }
    return Opened{document, *root};
}

Document& Load::add_document(Source source) {
    return documents_.emplace_back(*this, std::move(source));
}

std::shared_ptr<StoredPrefab> Load::promise(std::string name, Promise details) {
    auto prefab = promised_.emplace_back(std::make_shared<StoredPrefab>(world, std::move(name)));
    promises_.emplace(prefab.get(), std::move(details));
    return prefab;
}

std::shared_ptr<StoredPrefab> Load::prefab_file(const std::string& file, const Place& wanted_at) {
    const std::string full = full_path(file);
    if (const auto loaded = library.files.find(full); loaded != library.files.end()) {
        return loaded->second;
    }
    std::shared_ptr<StoredPrefab>& prefab = files_[full];
    if (!prefab) {
        prefab = promise(name_of(path_of(file).stem()), {file, wanted_at});
        prefab->file = full;
    }
    return prefab;
}

void Load::prefab_group(Document& document, const std::vector<Layer>& groups) {
    const auto group = std::make_shared<PrefabGroup>(PrefabGroup{full_path(document.file)});
    for (const auto& [holder, prefabs] : groups) {
        std::string& text = holder == &document
                                ? group->json
                                : group->included.emplace_back(full_path(holder->file), "").second;
        text.clear();
        append_json(text, prefabs.to_value());
    }
    for (const auto& [holder, prefabs] : std::views::reverse(groups)) {
        for (const Json key : prefabs) {
            if (const std::string name{key.text()}; !document.named.contains(name)) {
                const auto prefab = promise(name, {name, key.place(), holder, key.value()});
                prefab->group = group;
                document.named.emplace(name, prefab);
            }
        }
    }
    for (const Layer& each : groups) {
        each.document->named = document.named;
    }
}

const Value& Load::default_of(const core::Property& property) {
    const auto [entry, is_new] = defaults_.try_emplace(property.field);
    if (is_new) {
        TrialWorld scratch{ext::registry_of(world), world.limits()};
        const core::Type& type = core::catalog_of(scratch).type(*property.type->description);
        const std::vector<Value> values = defaults_of(scratch, type);
        const std::size_t index =
            std::ranges::find(type.fields, property.field) - type.fields.begin();
        entry->second = index < values.size() ? values[index] : Value{};
    }
    return entry->second;
}

std::shared_ptr<const Blueprint> Load::read(Promise& promise) {
    if (promise.document != nullptr) {
        return read_actor(*promise.document, *promise.json, Top::prefab);
    }
    const std::optional<Opened> file = open(promise.label, promise.wanted_at);
    return file ? read_actor(file->document, file->root, Top::file) : nullptr;
}

std::shared_ptr<const Blueprint> Load::blueprint_of(StoredPrefab& prefab, const Place& wanted_at) {
    if (!prefab.blueprint) {
        Promise& promise = promises_.at(&prefab);
        if (promise.state == Promise::State::reading) {
            refuse_cycle(promise, wanted_at);
        } else if (promise.state == Promise::State::waiting) {
            if (reading_.size() >= world.limits().prefab_nesting) {
                nested_too_deeply(wanted_at);
            }
            promise.state = Promise::State::reading;
            reading_.push_back(&promise);
            prefab.blueprint = read(promise);
            reading_.pop_back();
            promise.state = Promise::State::done;
        }
    }
    if (!prefab.blueprint) {
        incomplete = true;
    } else if (prefab.blueprint->prefab_nesting >= world.limits().prefab_nesting) {
        nested_too_deeply(wanted_at);
    }
    return prefab.blueprint;
}

void Load::read_promised() {
    // Reading one prefab may declare more.
    for (std::size_t next = 0; next != promised_.size();) {
        StoredPrefab& prefab = *promised_[next++];
        blueprint_of(prefab, promises_.at(&prefab).wanted_at);
    }
}

void Load::refuse_cycle(const Promise& again, const Place& place) {
    std::string chain;
    for (auto link = std::ranges::find(reading_, &again); link != reading_.end(); ++link) {
        chain += (*link)->label + " -> ";
    }
    faults.error(place, fmt::format("a prefab cannot hold itself: {}{}", chain, again.label));
}

void Load::nested_too_deeply(const Place& place) {
    faults.give_up(place, fmt::format("this is past the prefab nesting limit of {}",
                                      world.limits().prefab_nesting));
}

void Load::too_many_actors(const Place& place) {
    faults.give_up(place, fmt::format("this would make more than the limit of {} actors per file",
                                      world.limits().actors_per_file));
}

void Load::count_copies(std::uint64_t actors, const Place& place) {
    // A prefab's actors may be copied by each prefab that it is nested in, and by its instance.
    constexpr std::uint64_t copies = 4;
    constexpr std::uint64_t small_file = 1'000'000;
    copies_ += actors;
    if (copies_ > small_file && copies_ / copies > world.limits().actors_per_file) {
        too_many_actors(place);
    }
}

void Load::check_limits(const Blueprint& blueprint, bool scene) {
    const unsigned holder = scene ? 1 : 0;
    if (blueprint.actors - holder > world.limits().actors_per_file) {
        too_many_actors(blueprint.place);
    }
    if (blueprint.depth - holder > world.limits().tree_depth) {
        faults.give_up(blueprint.place, fmt::format("this is past the tree depth limit of {}",
                                                    world.limits().tree_depth));
    }
}

void Load::add_to_library() {
    kept_ = true;
    library.files.merge(files_);
    library.included.merge(included);
    library.add_declaring(declaring);
    if (!promised_.empty()) {
        std::erase_if(library.all, [](const auto& prefab) { return prefab.expired(); });
        library.all.insert(library.all.end(), promised_.begin(), promised_.end());
    }
}

void Load::keep() {
    faults.throw_if_failed();
    add_to_library();
    log_faults(world, faults.list());
}

}  // namespace troupe::scene

#include "model_store.hpp"

#include <troupe/core/module.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/file_names.hpp>
#include <troupe/ext/files.hpp>
#include <troupe/ext/interfaces.hpp>
#include <troupe/ext/worlds.hpp>

#include "bake_cache.hpp"
#include "baked_file.hpp"
#include "core/scene_services.hpp"
#include "core/values.hpp"
#include "module_assets.hpp"
#include "os/library.hpp"

#include <fmt/core.h>

namespace troupe::assets {

using scene::model_kind;
using scene::picture_kind;

void ModelStore::describe(SubsystemType<ModelStore>& type) {
    ext::provides<scene::AssetStore>(type);
    type.name("models").doc("Imports models, and keeps those that are loaded.");
}

void ModelStore::start() {
    const std::vector<std::string> folders = ext::module_path_of(world());
    settings_ = {.module_folders = {folders.begin(), folders.end()},
                 .cache_folder = user_cache_folder(),
                 .limits = world().limits()};
    stepping_thread_ = std::this_thread::get_id();
    kinds_ = ext::find_all<ext::AnyAssetKind>(world());
}

void ModelStore::phase(Phase phase, float /*dt*/) {
    stepping_thread_.store(std::this_thread::get_id(), std::memory_order_relaxed);
    if (has_warnings_) {
        log_warnings();
    }
    if (phase != Phase::late) {
        return;
    }
    if (++steps_ <= eager_sweep_until_) {
        sweep(1);
    } else if (steps_ % steps_between_sweeps == 0) {
        sweep(idle_steps);
    }
}

void ModelStore::sweep(std::uint64_t most_idle) {
    const std::lock_guard lock{mutex_};
    for (auto& [key, slot] : slots_) {
        const std::unique_lock loading{slot.loading, std::try_to_lock};
        if (!loading || !slot.loaded || !slot.loaded->data) {
            continue;
        }
        if (slot.loaded->data.use_count() > 1) {
            slot.used_in = steps_.load();
        } else if (steps_ - slot.used_in >= most_idle) {
            // Keep the asset's list of inputs, so that a live scene goes on watching them.
            Loaded freed = *slot.loaded;
            freed.data = nullptr;
            slot.loaded = std::make_shared<const Loaded>(std::move(freed));
        }
    }
}

std::string ModelStore::prefab_text(const std::string& file) {
    if (const ext::AnyAssetKind* kind = kind_of(file)) {
        throw Error{
            fmt::format("{} is an asset for @{}, not a scene, a prefab or a model; give it to a "
                        "behaviour that uses it",
                        file, kind->kind_name())};
    }
    return model(file)->prefab;
}

std::optional<ModelStore::Baked> ModelStore::bake(const std::string& file, bool known_as_model) {
    if (const ext::AnyAssetKind* own = known_as_model ? nullptr : kind_of(file)) {
        return bake_module_asset(*own, file);
    }
    const std::optional<AssetKind> known = known_as_model ? AssetKind::model : kind_by_ending(file);
    const AssetKind kind = known.value_or(AssetKind::picture);
    try {
        BakedModel loaded = load_model(file, settings_, kind);
        warn(file, loaded.warnings);
        std::vector<std::string> inputs;
        for (const Input& input : loaded.inputs) {
            // Skip the importer's own libraries, which are inputs only to invalidate the cache.
            if (!os::has_library_ending(ext::path_of(input.path))) {
                inputs.push_back(input.path);
            }
        }
        return Baked{encode_baked_file(file, kind, std::move(loaded)),
                     std::string{kind == AssetKind::picture ? baked_picture_ending : ""},
                     std::move(inputs)};
    } catch (const Error&) {
        if (known) {
            throw;
        }
        return std::nullopt;
    }
}

std::shared_ptr<const ModelData> ModelStore::model(const std::string& file) {
    return std::static_pointer_cast<const ModelData>(data_of(file, model_kind));
}

std::shared_ptr<const TextureData> ModelStore::texture(const std::string& file) {
    const auto holder = std::static_pointer_cast<const ModelData>(data_of(file, picture_kind));
    return {holder, &holder->textures.at(0)};
}

ModelStore::LoadedList ModelStore::loaded() {
    const std::lock_guard lock{mutex_};
    LoadedList all;
    for (const auto& [key, slot] : slots_) {
        if (slot.loaded) {
            all.push_back(slot.loaded);
        }
    }
    return all;
}

void ModelStore::keep(const std::shared_ptr<const Loaded>& other) {
    Slot& slot = slot_for(other->file, other->kind);
    const std::scoped_lock lock{slot.loading, mutex_};
    slot.loaded = other;
    slot.used_in = steps_.load();
}

const ext::AnyAssetKind* ModelStore::kind_of(const std::string& file) const {
    const std::string name = ext::lower_case(file);
    const auto found = std::ranges::find_if(kinds_, [&name](const ext::AnyAssetKind* kind) {
        return std::ranges::any_of(
            kind->endings(), [&name](const std::string& ending) { return name.ends_with(ending); });
    });
    return found == kinds_.end() ? nullptr : *found;
}

bool ModelStore::load_if_claimed(const std::string& file) {
    const ext::AnyAssetKind* kind = kind_of(file);
    return kind != nullptr && data_of(file, kind->kind_name()) != nullptr;
}

void ModelStore::load_by_ending(const std::string& file) {
    const ext::AnyAssetKind* kind = kind_of(file);
    data_of(file, kind != nullptr                              ? kind->kind_name()
                  : kind_by_ending(file) == AssetKind::picture ? picture_kind
                                                               : model_kind);
}

ModelStore::Loaded ModelStore::read(const std::string& file, const std::string& kind) const {
    if (const auto own = std::ranges::find(kinds_, kind, &ext::AnyAssetKind::kind_name);
        own != kinds_.end()) {
        return load_module_asset(**own, model_path(file));
    }
    BakedModel baked =
        load_model(file, settings_, kind == picture_kind ? AssetKind::picture : AssetKind::model);
    Loaded made{.file = model_path(file),
                .kind = kind,
                .warnings = std::move(baked.warnings),
                .data = std::make_shared<const ModelData>(std::move(baked.model))};
    made.inputs.push_back(made.file);
    for (Input& input : baked.inputs) {
        made.inputs.push_back(std::move(input.path));
    }
    return made;
}

std::shared_ptr<const void> ModelStore::data_of(const std::string& name, const std::string& kind) {
    const std::string file =
        name.starts_with(core::user_scheme) ? core::CodeSource{world()}.asset(name, false) : name;
    Slot& slot = slot_for(file, kind);
    std::unique_lock loading{slot.loading};
    slot.used_in = steps_.load();
    if (slot.loaded && slot.loaded->data) {
        return slot.loaded->data;
    }
    const bool has_warned = slot.loaded != nullptr;
    const auto made = std::make_shared<const Loaded>(read(file, kind));
    {
        const std::lock_guard lock{mutex_};
        slot.loaded = made;
    }
    loading.unlock();
    if (!has_warned) {
        warn(file, made->warnings);
    }
    return made->data;
}

ModelStore::Slot& ModelStore::slot_for(const std::string& file, const std::string& kind) {
    const std::lock_guard lock{mutex_};
    const auto known = slots_.find({kind, file});
    return known != slots_.end() ? known->second : slots_[{kind, model_path(file)}];
}

void ModelStore::warn(const std::string& file, const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) {
        const std::lock_guard lock{mutex_};
        warnings_.push_back(fmt::format("{}: warning: {}", file, warning));
        has_warnings_ = true;
    }
    if (std::this_thread::get_id() == stepping_thread_) {
        log_warnings();
    }
}

void ModelStore::log_warnings() {
    std::vector<std::string> waiting;
    {
        const std::lock_guard lock{mutex_};
        waiting.swap(warnings_);
        has_warnings_ = false;
    }
    for (const std::string& warning : waiting) {
        world().log(Severity::warning, warning);
    }
}

}  // namespace troupe::assets

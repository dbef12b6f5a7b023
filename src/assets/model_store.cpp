#include "assets/model_store.hpp"

#include <troupe/core/module.hpp>
#include <troupe/core/world.hpp>

#include "assets/bake_cache.hpp"
#include "assets/baked_file.hpp"
#include "core/engine.hpp"

#include <fmt/core.h>

namespace troupe::assets {

void ModelStore::describe(SubsystemType<ModelStore>& type) {
    type.name("models").doc("Imports models, and keeps those that are loaded.");
}

void ModelStore::start() {
    const std::vector<std::string> folders =
        module_path(detail::Access::engine(world()).catalog.module_folders());
    settings_ = {.module_folders = {folders.begin(), folders.end()},
                 .cache_folder = user_cache_folder(),
                 .limits = world().limits()};
    stepping_thread_ = std::this_thread::get_id();
}

void ModelStore::phase(Phase phase, float /*dt*/) {
    stepping_thread_.store(std::this_thread::get_id(), std::memory_order_relaxed);
    if (has_warnings_) {
        log_warnings();
    }
    if (phase != Phase::late) {
        return;
    }
    if (++steps_ <= hurry_until_) {
        sweep(1);
    } else if (steps_ % steps_between_sweeps == 0) {
        sweep(idle_steps);
    }
}

void ModelStore::sweep(std::uint64_t most_idle) {
    const std::lock_guard lock{mutex_};
    for (auto* slots : {&models_, &pictures_}) {
        for (auto& [file, slot] : *slots) {
            const std::unique_lock loading{slot.loading, std::try_to_lock};
            if (!loading || !slot.loaded || !slot.loaded->data) {
                continue;
            }
            if (slot.loaded->data.use_count() > 1) {
                slot.used_in = steps_.load();
            } else if (steps_ - slot.used_in >= most_idle) {
                // Its inputs stay known, so that a live scene goes on watching them.
                Loaded freed = *slot.loaded;
                freed.data = nullptr;
                slot.loaded = std::make_shared<const Loaded>(std::move(freed));
            }
        }
    }
}

std::string ModelStore::prefab_text(const std::string& file) {
    return model(file)->prefab;
}

std::optional<ModelStore::Baked> ModelStore::bake(const std::string& file, bool known_as_model) {
    const std::optional<AssetKind> known = known_as_model ? AssetKind::model : kind_by_ending(file);
    const AssetKind kind = known.value_or(AssetKind::picture);
    try {
        BakedModel loaded = load_model(file, settings_, kind);
        warn(file, loaded.warnings);
        std::vector<std::string> inputs;
        for (const Input& input : loaded.inputs) {
            // The importer's own code is among them, for the cache's sake.
            if (!input.path.ends_with(".so")) {
                inputs.push_back(input.path);
            }
        }
        return Baked{encode_baked_file(file, kind, std::move(loaded.model)),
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
    return data_of(file, AssetKind::model);
}

std::shared_ptr<const TextureData> ModelStore::texture(const std::string& file) {
    const std::shared_ptr<const ModelData> holder = data_of(file, AssetKind::picture);
    return {holder, &holder->textures.at(0)};
}

ModelStore::Shelf ModelStore::loaded() {
    const std::lock_guard lock{mutex_};
    Shelf all;
    for (const auto* slots : {&models_, &pictures_}) {
        for (const auto& [file, slot] : *slots) {
            if (slot.loaded) {
                all.push_back(slot.loaded);
            }
        }
    }
    return all;
}

void ModelStore::keep(const std::shared_ptr<const Loaded>& other) {
    Slot& slot = slot_for(other->file, other->picture ? AssetKind::picture : AssetKind::model);
    const std::scoped_lock lock{slot.loading, mutex_};
    slot.loaded = other;
    slot.used_in = steps_.load();
}

void ModelStore::load(const std::string& file, bool picture) {
    data_of(file, picture ? AssetKind::picture : AssetKind::model);
}

std::shared_ptr<const ModelData> ModelStore::data_of(const std::string& name, AssetKind kind) {
    const std::string file =
        name.starts_with(detail::user_scheme)
            ? detail::CodeSource{detail::Access::engine(world())}.asset(name, false)
            : name;
    Slot& slot = slot_for(file, kind);
    std::unique_lock loading{slot.loading};
    slot.used_in = steps_.load();
    if (slot.loaded && slot.loaded->data) {
        return std::static_pointer_cast<const ModelData>(slot.loaded->data);
    }
    const bool has_warned = slot.loaded != nullptr;
    BakedModel baked = load_model(file, settings_, kind);
    auto model = std::make_shared<const ModelData>(std::move(baked.model));
    Loaded made{.file = model_path(file),
                .picture = kind == AssetKind::picture,
                .warnings = baked.warnings,
                .data = model};
    made.inputs.push_back(made.file);
    for (Input& input : baked.inputs) {
        made.inputs.push_back(std::move(input.path));
    }
    {
        const std::lock_guard lock{mutex_};
        slot.loaded = std::make_shared<const Loaded>(std::move(made));
    }
    loading.unlock();
    if (!has_warned) {
        warn(file, baked.warnings);
    }
    return model;
}

ModelStore::Slot& ModelStore::slot_for(const std::string& file, AssetKind kind) {
    const std::lock_guard lock{mutex_};
    auto& slots = kind == AssetKind::model ? models_ : pictures_;
    const auto known = slots.find(file);
    return known != slots.end() ? known->second : slots[model_path(file)];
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

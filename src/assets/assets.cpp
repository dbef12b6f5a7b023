#include <troupe/assets/assets.hpp>

#include <troupe/core/world.hpp>

#include "model_store.hpp"

namespace troupe {

void AssetLoaded::describe(MessageType<AssetLoaded>& type) {
    type.name("AssetLoaded")
        .doc("A file that was requested in the background has been read.")
        .field("file", &AssetLoaded::file)
        .may_be_absent("file")
        .field("error", &AssetLoaded::error,
               {.doc = "Why the file failed to load; empty on success"});
}

void Assets::describe(SubsystemType<Assets>& type) {
    type.name("assets")
        .doc("Loads models and pictures for a world.")
        .needs<assets::ModelStore>()
        .sends<AssetLoaded>();
}

void Assets::start() {
    store_ = &world().subsystem<assets::ModelStore>();
}

std::shared_ptr<const ModelData> Assets::model(const AssetPath& file) {
    return store_->model(file.path);
}

std::shared_ptr<const TextureData> Assets::texture(const AssetPath& file) {
    return store_->texture(file.path);
}

void Assets::request(const AssetPath& file, Actor reply_to) {
    world().background(
        [store = store_, file] {
            try {
                store->load_by_ending(file.path);
                return AssetLoaded{file};
            } catch (const Error& error) {
                return AssetLoaded{file, error.what()};
            }
        },
        reply_to);
}

std::shared_ptr<const void> ext::load_asset(World& world, const AnyAssetKind& kind,
                                            const AssetPath& file) {
    return world.subsystem<assets::ModelStore>().data_of(file.path, kind.kind_name());
}

}  // namespace troupe

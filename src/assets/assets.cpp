#include <troupe/assets/assets.hpp>

#include <troupe/core/world.hpp>

#include "assets/model_store.hpp"

namespace troupe {

void Assets::describe(SubsystemType<Assets>& type) {
    type.name("assets").doc("Gives a world its models and pictures.").needs<assets::ModelStore>();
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

}  // namespace troupe

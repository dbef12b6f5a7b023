#include <troupe/behaviours/skin.hpp>

#include <troupe/assets/assets.hpp>
#include <troupe/behaviours/visual.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/roles.hpp>
#include <troupe/scene/asset_changed.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

namespace troupe {
namespace {

/// glm's product is not vectorised, and this runs for every joint in every frame.
glm::mat4 times_affine(const glm::mat4& left, const glm::mat4x3& right) {
    const auto axes = std::bit_cast<std::array<ext::Float4, 4>>(left);
    const auto column = [&](int index) {
        return (axes[0] * right[index].x) + (axes[1] * right[index].y) + (axes[2] * right[index].z);
    };
    return std::bit_cast<glm::mat4>(
        std::array{column(0), column(1), column(2), column(3) + axes[3]});
}

}  // namespace

void Skin::describe(BehaviourType<Skin>& type) {
    type.name("Skin")
        .doc("Bends a mesh to follow its joints.")
        .needs<Visual>()
        .property("index", &Skin::index, &Skin::set_index,
                  {.doc = "The index of the skin in the model, counted from 0"})
        .property("joints", &Skin::joints,
                  {.doc = "The actors that act as joints; if empty, the model's own joints"})
        .handles<&Skin::refresh>()
        .checks<&Skin::check>();
    ext::set_authority(type, meta::Authority::everywhere);
}

void Skin::set_index(std::uint32_t index) {
    if (skin_ && index != index_) {
        take_skin(index);
    }
    index_ = index;
}

void Skin::start() {
    take_skin(index_);
    drawable_.deform(*this, [this](ext::Deformation& deformation) {
        for (std::size_t joint = 0; joint < skin_->joints.size(); ++joint) {
            deformation.joints.push_back(matrix_of(joint));
        }
    });
}

void Skin::stop() {
    drawable_.withdraw();
}

void Skin::refresh(const AssetChanged& change) {
    if (!skin_ || change.file != actor().get<Visual>()->file()) {
        return;
    }
    const std::vector<Actor> had = joints;
    const bool chosen =
        !std::ranges::equal(had, skin_->joints, [this](Actor joint, const SkinJoint& usual) {
            return !joint || joint == actor().find(usual.path);
        });
    take_skin(index_);
    if (chosen) {
        joints = had;
    }
}

std::shared_ptr<const ModelData> Skin::model_with(std::uint32_t index) const {
    const AssetPath& file = actor().get<Visual>()->file();
    if (file.path.empty()) {
        throw Error{R"(a Skin needs a Visual with a "file")"};
    }
    std::shared_ptr<const ModelData> model = world().subsystem<Assets>().model(file);
    if (index >= model->skins.size()) {
        throw Error{fmt::format("{} has no skin {}: it has {}, counted from 0", file.path, index,
                                model->skins.size())};
    }
    return model;
}

void Skin::take_skin(std::uint32_t index) {
    const std::shared_ptr<const ModelData> model = model_with(index);
    if (skin_ || (joints.empty() && !restored())) {
        joints.clear();
        for (const SkinJoint& joint : model->skins[index].joints) {
            joints.push_back(actor().find(joint.path));
        }
    }
    skin_ = {model, &model->skins[index]};
}

glm::mat4 Skin::matrix_of(std::size_t joint) const {
    for (std::optional<std::size_t> at = joint; at; at = skin_->joints[*at].parent) {
        if (*at < joints.size() && joints[*at]) {
            return times_affine(drawable_.drawn(joints[*at]), skin_->joints[*at].inverse_bind);
        }
    }
    return drawable_.drawn(actor());
}

}  // namespace troupe

#include "animated_crowd.hpp"
#include "stage.hpp"

#include "assets/baked_model.hpp"

#include <troupe/behaviours/animation_layer.hpp>
#include <troupe/behaviours/light.hpp>
#include <troupe/behaviours/model.hpp>
#include <troupe/behaviours/skin.hpp>
#include <troupe/behaviours/sky.hpp>
#include <troupe/behaviours/visual.hpp>
#include <troupe/stock.hpp>

#include <fmt/core.h>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace troupe::benchmark {
namespace {

/// The distance between two figures, in metres.
constexpr float elbow_room = 1.6F;

/// A joint, with the tube of skin that joins it to its parent. The first joint is its own parent.
struct Limb {
    std::string name;
    std::string path;
    std::uint32_t parent = 0;
    glm::vec3 place{0};
    float radius = 0;
    /// How far it swings in a walk, in radians.
    float swing = 0;
};

std::vector<Limb> figure() {
    std::vector<Limb> limbs{{"hips", "hips", 0, {0, 1, 0}, 0, 0.03F}};
    const auto chain = [&](std::uint32_t parent, const std::string& stem, int count, glm::vec3 step,
                           float radius, float swing) {
        for (int i = 0; i < count; ++i) {
            const std::string name = stem + std::to_string(i);
            limbs.push_back({name, limbs[parent].path + '/' + name, parent,
                             limbs[parent].place + step, radius, swing});
            parent = limbs.size() - 1;
        }
        return parent;
    };
    const std::uint32_t chest = chain(0, "spine", 4, {0, 0.12F, 0}, 0.15F, 0.02F);
    chain(chest, "head", 2, {0, 0.15F, 0}, 0.09F, 0.05F);
    for (const float side : {-1.0F, 1.0F}) {
        const std::string hand = side < 0 ? "right_" : "left_";
        const std::uint32_t hip = chain(0, hand + "hip", 1, {0.1F * side, 0, 0}, 0.1F, 0.5F * side);
        chain(hip, hand + "leg", 3, {0, -0.33F, 0}, 0.07F, 0.1F);
        const std::uint32_t shoulder =
            chain(chest, hand + "shoulder", 1, {0.2F * side, 0, 0}, 0.06F, -0.5F * side);
        const std::uint32_t wrist =
            chain(shoulder, hand + "arm", 3, {0.03F * side, -0.2F, 0}, 0.045F, -0.1F * side);
        for (int finger = 0; finger < 5; ++finger) {
            chain(wrist, fmt::format("{}finger{}_", hand, finger), 3,
                  {0, -0.04F, 0.01F * static_cast<float>(finger - 2)}, 0.01F, 0.2F);
        }
    }
    return limbs;
}

std::string actor_text(const std::vector<Limb>& limbs, std::uint32_t index) {
    std::string children;
    for (std::uint32_t child = index + 1; child < limbs.size(); ++child) {
        children += limbs[child].parent == index ? actor_text(limbs, child) + ',' : "";
    }
    const Limb& limb = limbs[index];
    const glm::vec3 at = limb.place - (index == 0 ? glm::vec3{0} : limbs[limb.parent].place);
    return fmt::format(R"({{"name": "{}", "position": [{}, {}, {}], "children": [{}]}})", limb.name,
                       at.x, at.y, at.z, children);
}

void add_tube(MeshData& mesh, const std::vector<Limb>& limbs, std::uint32_t index) {
    constexpr std::uint32_t sides = 12;
    constexpr std::uint32_t rings = 5;
    const Limb& limb = limbs[index];
    const glm::vec3 from = limbs[limb.parent].place;
    const glm::vec3 axis = glm::normalize(limb.place - from);
    const glm::vec3 across = glm::normalize(glm::cross(axis, {0, 0, 1}));
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (std::uint32_t i = 0; i < sides * rings; ++i) {
        const std::uint32_t ring = i / sides;
        const float along = static_cast<float>(ring) / (rings - 1);
        const glm::vec3 normal =
            glm::angleAxis(glm::two_pi<float>() * static_cast<float>(i) / sides, axis) * across;
        mesh.vertices.push_back({glm::mix(from, limb.place, along) + normal * limb.radius, normal});
        mesh.influences.push_back({{limb.parent, index, limbs[limb.parent].parent, 0},
                                   {0.5F, along / 2, (1 - along) / 2, 0}});
        if (ring + 1 < rings) {
            const std::uint32_t own = first + i;
            const std::uint32_t next = first + (ring * sides) + ((i + 1) % sides);
            mesh.indices.insert(mesh.indices.end(),
                                {own, next, own + sides, next, next + sides, own + sides});
        }
    }
}

/// Every joint has 30 keys a second, as in a clip that an exporter has baked.
AnimationClip swinging(const std::vector<Limb>& limbs, const char* name, float seconds,
                       glm::vec3 axis, float vigour) {
    AnimationClip clip{name, seconds};
    const float frames = std::round(30 * seconds);
    for (std::uint32_t index = 0; index < limbs.size(); ++index) {
        AnimationTrack& track = clip.tracks.emplace_back(AnimationTrack{.channel = index});
        for (int frame = 0; frame <= static_cast<int>(frames); ++frame) {
            const float phase = static_cast<float>(frame) / frames;
            const glm::quat turn = glm::angleAxis(
                vigour * limbs[index].swing * std::sin(glm::two_pi<float>() * phase), axis);
            track.times.push_back(phase * seconds);
            track.values.insert(track.values.end(), {turn.x, turn.y, turn.z, turn.w});
        }
    }
    return clip;
}

/// Writes the model in the baked format, which needs no importer.
void write_figure(std::ostream& out) {
    const std::vector<Limb> limbs = figure();
    assets::BakedModel baked;
    ModelData& model = baked.model;
    model.prefab = fmt::format(R"({{"children": [{}]}})", actor_text(limbs, 0));
    model.top_nodes = {"hips"};
    model.materials.push_back({.base_color = {0.7F, 0.3F, 0.15F, 1}});
    MeshData& mesh = model.meshes.emplace_back();
    SkinData& skin = model.skins.emplace_back();
    for (std::uint32_t index = 0; index < limbs.size(); ++index) {
        const Limb& limb = limbs[index];
        skin.joints.push_back({"../" + limb.path, glm::translate(glm::mat4{1}, -limb.place),
                               index > 0 ? std::optional{limb.parent} : std::nullopt});
        model.animation.nodes.push_back(limb.path);
        model.animation.channels.push_back(
            {index, AnimationChannel::Property::rotation, {0, 0, 0, 1}});
        if (index > 0) {
            add_tube(mesh, limbs, index);
        }
    }
    model.animation.clips = {swinging(limbs, "walk", 1.2F, {1, 0, 0}, 1),
                             swinging(limbs, "run", 0.7F, {1, 0, 0}, 1.8F),
                             swinging(limbs, "wave", 0.8F, {0, 0, 1}, 3)};
    out << assets::encode(baked);
}

void add_stage(World& world, float width) {
    const Actor floor = world.spawn<Visual>();
    floor.get<Visual>()->set_mesh(Primitive::plane);
    floor.set("scale", glm::vec3{4 * width});
    const Actor sun = world.spawn<Light>();
    sun.set("rotation", glm::quat{glm::radians(glm::vec3{-40, 30, 0})});
    sun.get<Light>()->shadows = true;
    world.spawn<Sky>();
}

}  // namespace

AnimatedCrowd::AnimatedCrowd(std::size_t characters)
    : model_{write_figure, ".glb"}, world_{stock_registry(), on_threads(1)} {
    const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(characters)));
    width_ = elbow_room * static_cast<float>(columns);
    add_stage(world_, width_);
    const Animator::Blends blends{
        {"move", {.x = "pace", .clips = {{.clip = "walk"}, {.clip = "run", .x = 1}}}}};
    for (std::size_t index = 0; index < characters; ++index) {
        const Actor actor = world_.spawn<Animator>();
        actor.set("position", elbow_room * glm::vec3{index % columns, 0, index / columns});
        actor.get<Model>()->set_file({model_.path()});
        const Actor skin = world_.spawn<Visual>({.parent = actor});
        skin.get<Visual>()->set_file({model_.path()});
        skin.add<Skin>();
        auto& animator = *actor.get<Animator>();
        animator.set_blends(blends);
        animator.set_parameter("pace", static_cast<double>((index % 7) + 1) / 8);
        animator.set_clip(index % 2 == 0 ? "walk" : "move");
        animator.set_time(static_cast<double>(index % 17) / 17);
        if (index % 4 == 3) {
            auto& layer = *world_.spawn<AnimationLayer>({.parent = actor}).get<AnimationLayer>();
            layer.set_mask({{"left_shoulder0", 1}});
            layer.set_clip("wave");
        }
    }
}

glm::mat4 AnimatedCrowd::viewpoint() const {
    const glm::vec3 middle{(width_ - elbow_room) / 2, 0, 0.6F * width_};
    return glm::inverse(glm::lookAt(middle + glm::vec3{0, 2 + (0.3F * width_), 2 + (0.8F * width_)},
                                    middle, {0, 1, 0}));
}

}  // namespace troupe::benchmark

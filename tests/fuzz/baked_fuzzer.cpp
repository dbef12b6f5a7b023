// Baked models, as a cache or a baked folder holds them.

#include "assets/baked_model.hpp"
#include "assets/fingerprint.hpp"
#include "target.hpp"

#include <troupe/behaviours/animator.hpp>
#include <troupe/scene/scene.hpp>

#include <cstring>
#include <limits>

namespace troupe::fuzz {
namespace {

constexpr std::string_view scene = R"({"troupe": 1, "settings": {"steps_per_second": 2}, "actors": [
    {"name": "model", "behaviours": [{"type": "Model", "file": "input.glb"}, "Animator"]}]})";
constexpr std::string_view solids = R"({"troupe": 1, "actors": [
    {"behaviours": [{"type": "Visual", "file": "input.glb"}, {"type": "Shape", "kind": "mesh"}]},
    {"behaviours": [{"type": "Shape", "kind": "hull", "file": "input.glb"}, "Body"]}]})";

std::string with_right_checksum(std::string bytes) {
    constexpr std::size_t checksum_at = assets::magic.size() + sizeof(std::uint32_t);
    constexpr std::size_t body_at = checksum_at + sizeof(std::uint64_t);
    if (bytes.size() >= body_at) {
        const std::uint64_t checksum = assets::fingerprint_of_bytes(bytes.substr(body_at));
        std::memcpy(&bytes[checksum_at], &checksum, sizeof(checksum));
    }
    return bytes;
}

/// Changes one length or number of a model. A list whose length changes stays in step with its
/// count, which a change of bytes hardly ever manages.
class Remodeller {
public:
    explicit Remodeller(Dice& dice) : dice_{dice} {}

    void any(auto&... parts) {
        std::size_t chosen = dice_.below(sizeof...(parts));
        ((chosen-- == 0 ? change(parts) : void()), ...);
    }

private:
    template <class T>
    void change(std::vector<T>& list) {
        if (list.empty() || dice_.one_in(4)) {
            list.resize(dice_.below(list.size() + 4), list.empty() ? T{} : T{list.back()});
        } else {
            change(dice_.pick(list));
        }
    }
    void change(float& number) {
        constexpr float most = std::numeric_limits<float>::max();
        static constexpr std::array edges{0.0F, -1.0F, 1e-45F, 1e-20F, 1e10F, 1e20F, most, -most};
        number = dice_.pick(edges);
    }
    template <int N>
    void change(glm::vec<N, float>& vector) {
        change(vector[static_cast<int>(dice_.below(N))]);
    }
    void change(std::uint32_t& index) { index = dice_.below(6); }
    void change(std::string& path) {
        static constexpr std::array paths{"", ".", "..", "/", "@world", "/model"};
        path = dice_.pick(paths);
    }
    void change(Vertex& vertex) { any(vertex.position, vertex.normal); }
    void change(Influences& influences) {
        influences.joints.x = dice_.below(1U << dice_.below(17));
        change(influences.weights);
    }
    void change(MorphTarget& target) { any(target.positions, target.normals); }
    void change(MeshData& mesh) {
        any(mesh.vertices, mesh.indices, mesh.material, mesh.influences, mesh.morph_targets,
            mesh.more_influences, mesh.lines, mesh.points, mesh.levels, mesh.variant_materials);
    }
    void change(MeshLevel& level) { any(level.indices, level.error); }
    void change(MaterialData& material) {
        std::optional<TextureUse>& map = material.*dice_.pick(assets::material_maps);
        any(map, material.ior, material.specular, material.clearcoat, material.sheen_color,
            material.transmission, material.thickness, material.attenuation_distance,
            material.iridescence_thickness, material.anisotropy);
    }
    void change(std::optional<TextureUse>& map) { change(map.emplace().texture); }
    void change(TextureData& texture) { any(texture.width, texture.height); }
    void change(SkinData& skin) { change(skin.joints); }
    void change(SkinJoint& joint) { any(joint.path, joint.inverse_bind[dice_.one_in(2) ? 0 : 3]); }
    void change(AnimationChannel& channel) { any(channel.node, channel.rest); }
    void change(AnimationTrack& track) { any(track.channel, track.times, track.values); }
    void change(AnimationClip& clip) { any(clip.seconds, clip.tracks); }

    Dice& dice_;
};

class Models final : public Target {
public:
    explicit Models(Sandbox& sandbox) : sandbox_{sandbox} {}

    std::vector<Seed> seeds() override {
        std::vector<Seed> all{{read(source_root / "tests/assets/format_1.baked")},
                              {read(source_root / "tests/assets/format_2.baked")}};
        for (const char* sample :
             {"scenes/animation/stalk.gltf", "tests/product/example/models/lamp.dae",
              "tests/product/format_1/baked/crate.obj"}) {
            // A model's prefab names the model's own file.
            const std::filesystem::path file = source_root / sample;
            assets::BakedModel baked = assets::decode(bake(file));
            std::string& prefab = baked.model.prefab;
            const std::string name = file.filename();
            for (std::size_t at = 0; (at = prefab.find(name)) != std::string::npos;) {
                prefab.replace(at, name.size(), "input.glb");
            }
            prefabs_.learn(prefab);
            all.push_back({assets::encode(baked)});
        }
        return all;
    }

    bool take(std::string_view bytes) override {
        const std::string mended = with_right_checksum(std::string{bytes});
        const std::optional<assets::BakedModel> baked = decode(mended);
        if (!baked) {
            return false;
        }
        sandbox_.write("input.glb", mended);
        const auto world = sandbox_.make_world();
        if (!loads(*world, scene)) {
            return false;
        }
        for (const AnimationClip& clip : baked->model.animation.clips) {
            world->broadcast(PlayClip{.clip = clip.name, .fade = 2});
        }
        const bool solid = loads(*world, solids);
        use(*world);
        return solid;
    }

    std::optional<std::string> mutate(std::string_view bytes, Dice& dice) override {
        auto baked = decode(with_right_checksum(std::string{bytes}));
        if (!baked) {
            return std::nullopt;
        }
        ModelData& model = baked->model;
        if (dice.one_in(4)) {
            model.prefab = prefabs_.mutate(model.prefab, dice).value_or("{}");
        } else {
            Remodeller{dice}.any(model.top_nodes, model.meshes, model.skins, model.animation.nodes,
                                 model.animation.channels, model.animation.clips, model.materials,
                                 model.textures, model.variants);
        }
        // Without its pixels, a texture is read from its picture file, whose bytes other mutations
        // then damage.
        for (std::size_t i = 0; i < std::min(baked->picture_files.size(), model.textures.size());
             ++i) {
            if (!baked->picture_files[i].empty()) {
                model.textures[i].pixels.clear();
            }
        }
        return assets::encode(*baked);
    }

private:
    static std::optional<assets::BakedModel> decode(std::string_view bytes) {
        try {
            return assets::decode(bytes);
        } catch (const assets::BadBakedModel&) {
            return std::nullopt;
        }
    }

    bool loads(World& world, std::string_view text) {
        return sandbox_.loads(world,
                              [&] { load_scene(world, sandbox_.write("input.json", text)); });
    }

    Sandbox& sandbox_;
    JsonMutator prefabs_;
};

}  // namespace

std::unique_ptr<Target> make_target(Sandbox& sandbox) {
    return std::make_unique<Models>(sandbox);
}

}  // namespace troupe::fuzz

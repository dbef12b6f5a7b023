#include "thumbnails.hpp"

#include "document/disk.hpp"
#include "json/writer.hpp"
#include "panels/presets.hpp"
#include "view/picking.hpp"

#include <troupe/ext/files.hpp>
#include <troupe/ext/worlds.hpp>
#include <troupe/platform/gl.hpp>
#include <troupe/visuals/visuals.hpp>

#include <fmt/core.h>
#include <boost/container_hash/hash.hpp>

#include <algorithm>
#include <bit>

namespace troupe::editor {
namespace {

constexpr int pixels = 128;
/// A larger scene would keep a core busy for seconds, and show as a speck.
constexpr std::int64_t largest_scene = 1 << 20;

std::string scene_showing(const std::string& picture) {
    return fmt::format(
        R"({{"actors": [{{"behaviours": [{{"type": "Camera", "orthographic_height": 1}}],
             "position": [0, 1, 0], "rotation": [-90, 0, 0]}},
            {{"color": "#fff", "behaviours": [{{"type": "Visual", "mesh": "plane", "lit": false}},
                                              {{"type": "Material", "texture": {}}}]}}]}})",
        json::write_json(picture));
}

}  // namespace

struct Thumbnails::Texture {
    explicit Texture(const std::vector<std::uint8_t>& bytes) {
        glGenTextures(1, &id);
        glBindTexture(GL_TEXTURE_2D, id);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, pixels, pixels, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     bytes.data());
    }
    Texture(const Texture&) = delete;
    Texture& operator=(const Texture&) = delete;
    ~Texture() { glDeleteTextures(1, &id); }

    GLuint id = 0;
};

Thumbnails::Thumbnails(Session& session) : session_{session} {}

Thumbnails::~Thumbnails() = default;

std::size_t Thumbnails::version_of(const Choice& asset) {
    if (std::exchange(revision_, session_.revision()) != session_.revision()) {
        prefabs_version_ =
            boost::hash_value(std::pair{session_.document().prefabs().text(), session_.unsaved()});
        for (const std::string& file : session_.scene().prefab_files()) {
            boost::hash_combine(prefabs_version_, ext::stamp_of(file).touched);
        }
    }
    const bool is_alone =
        asset.note == "preset" || asset.note == "model" || asset.note == "picture";
    std::size_t version = is_alone ? 1 : prefabs_version_;
    boost::hash_combine(version, ext::stamp_of(file_beside(session_.file(), asset.name)).touched);
    return version;
}

ImTextureID Thumbnails::of(const Choice& asset) {
    Entry& entry = entries_[asset.name];
    if (const std::size_t version = version_of(asset);
        entry.version != version && !loaded_.valid()) {
        entry.version = version;
        std::string file = session_.file();
        LiveSceneOptions options{
            .skip_unknown = true, .prefab_alone = true, .other_texts = session_.unsaved()};
        if (asset.note == "preset") {
            options.text = preset_named(asset.name)->scene;
        } else if (asset.note == "picture") {
            options.text = scene_showing(asset.name);
        } else if (asset.note == "in this scene" || asset.note == "included") {
            const PrefabPlace place =
                session_.document().prefabs().find(asset.name, session_.unsaved());
            options.other_texts[file] = session_.document().text();
            options.prefab = place.name;
            file = place.file;
        } else {
            file = file_beside(file, asset.name);
        }
        if (asset.note != "scene" || ext::stamp_of(file).size < largest_scene) {
            loading_ = asset.name;
            loaded_ = std::async(std::launch::async, load, ext::registry_of(session_.scene_world()),
                                 file, std::move(options));
        }
    }
    return entry.texture ? std::bit_cast<ImTextureID>(std::uintptr_t{entry.texture->id})
                         : ImTextureID{};
}

std::optional<Thumbnails::Shot> Thumbnails::load(const Registry& registry, const std::string& file,
                                                 LiveSceneOptions options) try {
    const bool is_part = !options.prefab.empty();
    World world{registry, {.threads = 1, .log = [](Severity, std::string_view) {}}};
    const LiveScene scene{world, file, std::move(options)};
    const DrawList& list = world.subsystem<Visuals>().draw_list(1, 1);
    if (list.batches.empty() &&
        std::ranges::all_of(list.labels, &std::string::empty, &DrawLabel::text) &&
        list.panels.empty()) {
        return std::nullopt;
    }
    OrbitCamera camera;
    camera.frame(bounds_of(world, list, world.roots()), 1);
    camera.zoom(1);
    Shot shot{list, {list.camera && !is_part ? *list.camera : camera.camera(), glm::vec2{pixels}}};
    shot.list.effects = {};
    return shot;
} catch (const Error&) {
    return std::nullopt;
}

bool Thumbnails::update() {
    if (!loaded_.valid() ||
        loaded_.wait_for(std::chrono::seconds{0}) != std::future_status::ready) {
        return false;
    }
    std::unique_ptr<Texture>& texture = entries_[loading_].texture;
    texture.reset();
    if (const std::optional<Shot> shot = loaded_.get()) {
        ScenePicture& picture = picture_ ? *picture_ : picture_.emplace();
        static_cast<void>(picture.framebuffer(glm::ivec2{pixels}, false));
        picture.draw(shot->list, shot->lens);
        texture = std::make_unique<Texture>(picture.bytes());
    }
    return true;
}

}  // namespace troupe::editor

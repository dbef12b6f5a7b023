#pragma once

#include "panels/choices.hpp"
#include "scene_picture.hpp"

#include <imgui.h>

#include <future>
#include <map>

namespace troupe::editor {

/// Small pictures of assets. Each asset is loaded on another thread, one at a time, when its
/// picture is first asked for. The window's GL context must be current throughout.
class Thumbnails {
public:
    explicit Thumbnails(Session& session);
    Thumbnails(const Thumbnails&) = delete;
    Thumbnails& operator=(const Thumbnails&) = delete;
    ~Thumbnails();

    /// Null until the picture is ready, and for an asset that shows nothing.
    [[nodiscard]] ImTextureID of(const Choice& asset);
    /// Draws the asset that has been loaded, if there is one, and returns whether it did.
    bool update();

private:
    struct Texture;
    struct Entry {
        /// It differs once the asset may look different.
        std::size_t version = 0;
        std::unique_ptr<Texture> texture;
    };
    struct Shot {
        DrawList list;
        Lens lens;
    };

    [[nodiscard]] std::size_t version_of(const Choice& asset);
    [[nodiscard]] static std::optional<Shot> load(const Registry& registry, const std::string& file,
                                                  LiveSceneOptions options);

    Session& session_;
    std::optional<ScenePicture> picture_;
    std::map<std::string, Entry> entries_;
    std::uint64_t revision_ = 0;
    std::size_t prefabs_version_ = 0;
    std::string loading_;
    std::future<std::optional<Shot>> loaded_;
};

}  // namespace troupe::editor

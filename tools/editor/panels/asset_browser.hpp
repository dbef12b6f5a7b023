#pragma once

#include "panels/workbench.hpp"
#include "shell/thumbnails.hpp"

namespace troupe::editor {

/// The kinds of drag that carry an asset's name: one that can be placed, and any other.
inline constexpr const char* placeable_payload = "placeable";
inline constexpr const char* file_payload = "file";

/// Inside a drop target, returns the name of an asset of that kind that has just been dropped.
[[nodiscard]] std::optional<std::string> dropped_asset(const char* payload);

/// The presets, the prefabs, and the files in the scene's folder, each with a picture.
class AssetBrowser {
public:
    explicit AssetBrowser(Workbench& bench) : bench_{bench} {}

    void draw();
    /// Returns whether a picture has become ready.
    bool update() { return thumbnails_.update(); }
    void ask_file_for(const std::string& prefab);

private:
    void tile(const Choice& asset, float side);
    void menu(const Choice& asset);
    void open(const Choice& asset);

    Workbench& bench_;
    Session& session_ = bench_.session;
    Thumbnails thumbnails_{session_};
    /// This list is read from disk again whenever the pointer enters the pane.
    Choices assets_ = assets_of(session_);
    std::vector<std::string> scene_prefabs_ = session_.scene().prefab_names();
    bool pointed_at_ = false;
    std::string search_;
};

}  // namespace troupe::editor

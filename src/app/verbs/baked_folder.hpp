#pragma once

// A baked folder on the disk. Its manifest lists what the bake wrote, so that a later bake can tell
// that it will replace nothing else.

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace troupe::app {

/// The scene of a baked folder; any other path is given back. Throws `Error` for a bad manifest.
[[nodiscard]] std::string scene_at(const std::string& path);

/// Says why not, unless the folder is absent, empty, or an earlier bake and nothing more than
/// saves, which the next bake moves to a folder beside it.
[[nodiscard]] std::optional<std::string> objection_to_replacing(
    const std::filesystem::path& folder);

/// Is filled beside its destination, and takes its place in one move. Unfinished, it is deleted.
class BakedFolder {
public:
    /// `destination` is absolute, with no links in it.
    explicit BakedFolder(std::filesystem::path destination);
    BakedFolder(const BakedFolder&) = delete;
    BakedFolder& operator=(const BakedFolder&) = delete;
    ~BakedFolder();

    void add_folder(const std::filesystem::path& name);
    void add_file(const std::filesystem::path& name, std::string_view bytes);
    void finish(const std::filesystem::path& scene);

private:
    std::filesystem::path destination_;
    std::filesystem::path draft_;
    std::map<std::string, std::string> checksums_;
};

}  // namespace troupe::app

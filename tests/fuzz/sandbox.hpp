#pragma once

#include "support/scratch_folder.hpp"

#include <troupe/core/world.hpp>

namespace troupe::fuzz {

inline const std::filesystem::path source_root = SOURCE_ROOT;

/// A scratch folder with the sample scenes in it, their models baked, and worlds that can write
/// nowhere else. A process has one.
class Sandbox {
public:
    Sandbox();

    [[nodiscard]] const Registry& registry() const { return registry_; }
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_.path(); }
    /// Under small limits.
    [[nodiscard]] std::unique_ptr<World> make_world();
    /// Gives the file's full path.
    std::string write(const std::string& name, std::string_view bytes);

    /// Runs a reader, and says whether it accepted its file. One that throws `SceneError` must
    /// leave the world as it was.
    bool loads(World& world, const std::function<void()>& reader);

    /// What the worlds have logged, and the readers have refused, since the last `reset`.
    [[nodiscard]] const std::string& log() const { return log_; }
    /// Also deletes what they have saved.
    void reset();

private:
    void bake_assets();
    void check_walls();

    test::ScratchFolder folder_;
    Registry registry_;
    std::string log_;
};

/// Steps it a little, and then looks at all of it, as a frame, a dump and a save do.
void use(World& world);

/// The file's baked form.
[[nodiscard]] std::string bake(const std::filesystem::path& file);
[[nodiscard]] std::string read(const std::filesystem::path& file);

}  // namespace troupe::fuzz

#pragma once

// Lets a module store what it works out from a whole scene, such as a navigation mesh, in a baked
// folder. For the baked form of one file, see <troupe/ext/asset_kind.hpp>.

#include <troupe/core/compiler.hpp>

#include <string>

namespace troupe::ext {

/// If a scene, its prefabs or its regions need a subsystem that `provides` this interface, `troupe
/// bake` loads the scene into a world that never steps, and calls that world's subsystem.
class TROUPE_API SceneBaker {
public:
    /// Called when the scene has started, and again with each of its regions loaded in turn.
    virtual void bake_part() = 0;

    struct File {
        /// The file is written beside the scene's file, with this added to its name.
        std::string ending;
        std::string bytes;
    };
    /// Called last.
    [[nodiscard]] virtual File baked_file() = 0;

protected:
    ~SceneBaker() = default;
};

}  // namespace troupe::ext

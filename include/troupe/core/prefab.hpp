#pragma once

#include <troupe/core/detail/forward.hpp>

#include <memory>
#include <string>

namespace troupe {

/// A recipe for an actor and its children, read and checked once, for `World::spawn` and `Spawn`. A
/// file refers to a prefab by the name of an entry under "prefabs", or by a file's path. A `Prefab`
/// is cheap to copy, and belongs to the world that loaded it.
class TROUPE_API Prefab {
public:
    Prefab() = default;

    explicit operator bool() const noexcept { return source_ != nullptr; }

    /// The name under "prefabs", or the file's name without its extension. Empty for a null prefab.
    [[nodiscard]] std::string name() const;

    friend bool operator==(const Prefab&, const Prefab&) = default;

private:
    friend detail::Access;
    std::shared_ptr<const core::PrefabSource> source_;
};

}  // namespace troupe

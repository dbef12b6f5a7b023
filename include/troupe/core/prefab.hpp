#pragma once

#include <troupe/core/detail/forward.hpp>

#include <memory>
#include <string>

namespace troupe {

/// A recipe for an actor and its children, read and checked once, for `World::spawn` and `Spawn`.
/// A file writes one as the name of an entry under "prefabs", or as the path of a file.
/// It is cheap to copy, and belongs to the world that loaded it.
class Prefab {
public:
    Prefab() = default;

    explicit operator bool() const noexcept { return source_ != nullptr; }

    /// Its name under "prefabs", or its file's name without the ending. Empty for none.
    [[nodiscard]] std::string name() const;

    friend bool operator==(const Prefab&, const Prefab&) = default;

private:
    friend detail::Access;
    std::shared_ptr<const core::PrefabSource> source_;
};

}  // namespace troupe

#pragma once

#include "field.hpp"
#include "temporary_file.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/core.hpp>
#include <troupe/visuals/draw_list.hpp>

namespace troupe::benchmark {

/// A field as a world: an actor with a `Visual` for each gem.
class FieldWorld {
public:
    FieldWorld(const Field& field, bool lit);

    [[nodiscard]] World& world() { return world_; }

    /// Gives the `moving` gems their new poses, and steps the world.
    const DrawList& advance(std::span<const std::uint32_t> moving, const Poses& poses);

private:
    const Field& field_;
    TemporaryFile model_;
    World world_;
    std::vector<Hierarchy*> gems_;
};

}  // namespace troupe::benchmark

#pragma once

#include <troupe/core/compiler.hpp>
#include <troupe/visuals/draw_material.hpp>

#include <cstdint>
#include <functional>

namespace troupe::ext {

/// A change to the materials of an actor's subtree, applied through
/// `AppearanceSource::set_material_override`. An override is immutable, so set a new one to change
/// the materials again.
class TROUPE_API MaterialOverride {
public:
    /// Edits a copy of a mesh's own material. It runs while no lane is running.
    using Change = std::function<void(DrawMaterial&)>;

    explicit MaterialOverride(Change change);

    void apply(DrawMaterial& material) const { change_(material); }
    /// Unique in the process, and never 0.
    [[nodiscard]] std::uint64_t serial() const { return serial_; }

private:
    Change change_;
    std::uint64_t serial_;
};

}  // namespace troupe::ext

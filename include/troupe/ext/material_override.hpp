#pragma once

#include <troupe/visuals/draw_material.hpp>

#include <cstdint>
#include <functional>

namespace troupe::ext {

/// A change to the materials of an actor's subtree, given through
/// `AppearanceSource::set_material_override`. To change it, give a new one.
class MaterialOverride {
public:
    /// It gets a mesh's own material, and runs while no lane does.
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

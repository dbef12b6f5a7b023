#pragma once

#include "core/catalog.hpp"
#include "lanes/field_column.hpp"

#include <vector>

namespace troupe::core {

/// Copies of the `published` fields of one lane's behaviours, by slot.
class PublishedFields {
public:
    explicit PublishedFields(Lane& lane) : lane_{lane} {}

    /// Makes empty columns for the catalog's present types.
    void follow_types();
    [[nodiscard]] bool has_any(const Type& type) const { return !columns_[type.index].empty(); }

    /// Makes room for all of the lane's slots. Call it before copying.
    void reserve();
    /// A getter that throws is logged.
    void copy(const Type& type, const Behaviour& behaviour);
    void copy_actor(std::uint32_t slot);
    /// `type` must be one of the actor's own types, and `field` one of that type's published
    /// fields.
    [[nodiscard]] const void* at(std::uint32_t slot, const Type& type,
                                 const meta::Field& field) const;

private:
    Lane& lane_;
    std::uint32_t reserved_ = 0;
    /// By type.
    std::vector<std::vector<FieldColumn>> columns_;
};

}  // namespace troupe::core

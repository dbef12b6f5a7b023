#include "world/engine.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::core {

void PublishedFields::follow_types() {
    reserved_ = 0;
    columns_ = decltype(columns_)(lane_.engine().catalog().type_count());
    for (const Type& type : lane_.engine().catalog().types()) {
        for (const meta::Field* field : type.fields) {
            if (field->published && !type.description->subsystem) {
                columns_[type.index].emplace_back(*field);
            }
        }
    }
}

void PublishedFields::reserve() {
    if (std::exchange(reserved_, lane_.actors().slots()) == lane_.actors().slots()) {
        return;
    }
    for (std::vector<FieldColumn>& columns : columns_) {
        for (FieldColumn& column : columns) {
            column.reserve(reserved_);
        }
    }
}

void PublishedFields::copy(const Type& type, const Behaviour& behaviour) {
    for (FieldColumn& column : columns_[type.index]) {
        try {
            column.copy(Access::bits(behaviour).slot(), &behaviour);
        } catch (...) {
            lane_.engine().log().report_exception(fmt::format("{}: {}.{} cannot be published",
                                                              behaviour.actor().path(), type.name,
                                                              column.field().name));
        }
    }
}

void PublishedFields::copy_actor(std::uint32_t slot) {
    const std::vector<const Type*>& types = lane_.actors().table(slot).types;
    for (std::size_t place = 0; place < types.size(); ++place) {
        if (has_any(*types[place])) {
            copy(*types[place], *lane_.actors().behaviour(slot, place));
        }
    }
}

const void* PublishedFields::at(std::uint32_t slot, const Type& type,
                                const meta::Field& field) const {
    const std::vector<FieldColumn>& columns = columns_[type.index];
    return std::ranges::find(columns, &field, [](const FieldColumn& of) { return &of.field(); })
        ->at(slot);
}

}  // namespace troupe::core

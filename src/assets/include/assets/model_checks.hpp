#pragma once

#include "assets/baked_model.hpp"

namespace troupe::assets {

inline void require(bool holds, const char* otherwise) {
    if (!holds) {
        throw BadBakedModel{otherwise};
    }
}

/// Throws `BadBakedModel` unless the model meets every invariant of `ModelData`.
void check_model(const ModelData& model);

}  // namespace troupe::assets

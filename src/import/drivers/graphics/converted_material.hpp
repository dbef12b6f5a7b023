#pragma once

#include <troupe/assets/model_data.hpp>

#include <algorithm>
#include <string>
#include <vector>

namespace troupe::import {

/// The sets of texture coordinates that a material's maps read. A mesh keeps the first two.
class UvSets {
public:
    /// Records that a map reads the file's UV set `set`. Returns whether that is the mesh's second
    /// set.
    bool is_second(unsigned set) {
        if (std::ranges::count(sets_, set) == 0) {
            sets_.push_back(set);
        }
        return sets_.size() > 1 && sets_[1] == set;
    }

    [[nodiscard]] unsigned first() const { return sets_.empty() ? 0 : sets_[0]; }
    [[nodiscard]] std::optional<unsigned> second() const {
        return sets_.size() > 1 ? std::optional{sets_[1]} : std::nullopt;
    }
    [[nodiscard]] bool has_third() const { return sets_.size() > 2; }

private:
    std::vector<unsigned> sets_;
};

struct ConvertedMaterial {
    std::string name{};
    MaterialData data{};
    UvSets uv_sets{};
    /// The file gave no material, so the colour is made up.
    bool is_default = false;
};

}  // namespace troupe::import

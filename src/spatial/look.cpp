#include "spatial/spaces.hpp"

#include <troupe/spatial/detail/look.hpp>

namespace troupe::detail {

Look::~Look() {
    // Under a dead actor all are dead, and nothing is left to inherit.
    if (space_ != nullptr && is_alive(space_->lane, slot_)) {
        space_->each_value([this](auto& value) { value.take_back(slot_, *this); });
    }
}

void Look::attach(const Behaviour& owner) {
    space_ = &Spaces::of(owner);
    slot_ = slot_of(owner.actor());
}

Appearance Look::inherited() const {
    return space_ == nullptr ? Appearance{} : space_->appearance(slot_);
}

void Look::give_visible(std::optional<bool> visible) {
    if (space_ != nullptr) {
        space_->visible.give(slot_, *this, visible);
    }
}

void Look::give_color(std::optional<Color> color) {
    if (space_ != nullptr) {
        space_->color.give(slot_, *this, color);
    }
}

void Look::give_opacity(std::optional<float> opacity) {
    if (space_ != nullptr) {
        space_->opacity.give(slot_, *this, opacity);
    }
}

void Look::give_cutout(std::optional<float> cutout) {
    if (space_ != nullptr) {
        space_->cutout.give(slot_, *this, cutout);
    }
}

}  // namespace troupe::detail

#include "spatial/spaces.hpp"

#include <troupe/spatial/detail/look.hpp>

namespace troupe::detail {

void Look::attach(const Behaviour& owner) {
    owner_ = &owner;
    space_ = &Spaces::of(owner);
}

Appearance Look::inherited() const {
    return space_ == nullptr ? Appearance{} : space_->appearance(slot_of(owner_->actor()));
}

bool Look::can_give() const {
    return owner_ != nullptr && Access::live(*owner_);
}

void Look::give_visible(std::optional<bool> visible) {
    if (can_give()) {
        space_->visible.give(slot_of(owner_->actor()), *owner_, visible);
    }
}

void Look::give_color(std::optional<Color> color) {
    if (can_give()) {
        space_->color.give(slot_of(owner_->actor()), *owner_, color);
    }
}

void Look::give_opacity(std::optional<float> opacity) {
    if (can_give()) {
        space_->opacity.give(slot_of(owner_->actor()), *owner_, opacity);
    }
}

void Look::give_cutout(std::optional<float> cutout) {
    if (can_give()) {
        space_->cutout.give(slot_of(owner_->actor()), *owner_, cutout);
    }
}

void Look::give_finish(const Finish* finish) {
    if (can_give()) {
        space_->finish.give(slot_of(owner_->actor()), *owner_,
                            finish == nullptr ? std::nullopt : std::optional{finish});
    }
}

}  // namespace troupe::detail

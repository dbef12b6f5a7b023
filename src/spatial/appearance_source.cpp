#include "spaces.hpp"

#include <troupe/ext/appearance_source.hpp>

namespace troupe::ext {

void AppearanceSource::attach(const Behaviour& owner) {
    owner_ = &owner;
    space_ = &spatial::Spaces::of(owner);
}

Appearance AppearanceSource::inherited() const {
    return space_ == nullptr ? Appearance{} : space_->appearance(core::slot_of(owner_->actor()));
}

bool AppearanceSource::is_attached() const {
    return owner_ != nullptr && detail::Access::live(*owner_);
}

void AppearanceSource::set_visible(std::optional<bool> visible) {
    if (is_attached()) {
        space_->visible.set(core::slot_of(owner_->actor()), *owner_, visible);
    }
}

void AppearanceSource::set_color(std::optional<Color> color) {
    if (is_attached()) {
        space_->color.set(core::slot_of(owner_->actor()), *owner_, color);
    }
}

void AppearanceSource::set_opacity(std::optional<float> opacity) {
    if (is_attached()) {
        space_->opacity.set(core::slot_of(owner_->actor()), *owner_, opacity);
    }
}

void AppearanceSource::set_cutout(std::optional<float> cutout) {
    if (is_attached()) {
        space_->cutout.set(core::slot_of(owner_->actor()), *owner_, cutout);
    }
}

void AppearanceSource::set_material_override(const MaterialOverride* material_override) {
    if (is_attached()) {
        space_->material_override.set(
            core::slot_of(owner_->actor()), *owner_,
            material_override == nullptr ? std::nullopt : std::optional{material_override});
    }
}

}  // namespace troupe::ext

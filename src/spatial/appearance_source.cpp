#include "spaces.hpp"

#include <troupe/ext/appearance_source.hpp>
#include <troupe/ext/parallel.hpp>

namespace troupe::ext {

namespace {

/// The value reaches the actor's descendants, so a parallel update sets it only afterwards.
template <class T>
void set(spatial::Inherited<T>& values, const Behaviour& owner, std::optional<T> value) {
    const auto change = [&values, &owner, value] {
        values.set(core::slot_of(owner.actor()), owner, value);
    };
    if (in_parallel_work()) {
        after_parallel_work(change);
    } else {
        change();
    }
}

}  // namespace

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
        set(space_->visible, *owner_, visible);
    }
}

void AppearanceSource::set_color(std::optional<Color> color) {
    if (is_attached()) {
        set(space_->color, *owner_, color);
    }
}

void AppearanceSource::set_opacity(std::optional<float> opacity) {
    if (is_attached()) {
        set(space_->opacity, *owner_, opacity);
    }
}

void AppearanceSource::set_cutout(std::optional<float> cutout) {
    if (is_attached()) {
        set(space_->cutout, *owner_, cutout);
    }
}

void AppearanceSource::set_material_override(const MaterialOverride* material_override) {
    if (is_attached()) {
        set(space_->material_override, *owner_,
            material_override == nullptr ? std::nullopt : std::optional{material_override});
    }
}

}  // namespace troupe::ext

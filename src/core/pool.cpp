#include "core/pool.hpp"

#include <algorithm>

namespace troupe::detail {

Behaviour& Pool::create(Actor actor) {
    void* place = allocate();
    Behaviour* behaviour = nullptr;
    try {
        behaviour = type_->description->construct(*type_->description, place);
    } catch (...) {
        free_.push_back(place);
        throw;
    }
    base_offset_ = reinterpret_cast<std::byte*>(behaviour) - static_cast<std::byte*>(place);
    Access::actor(*behaviour) = actor;
    Access::type(*behaviour) = type_->index;
    Access::live(*behaviour) = true;
    newborn_.push_back(behaviour);
    return *behaviour;
}

void Pool::destroy(Behaviour& behaviour) {
    void* place = &behaviour;
    behaviour.~Behaviour();
    new (place) Behaviour;
    ++blanks_;
}

void Pool::admit() {
    tidy();
    if (!newborn_.empty()) {
        admitted_.insert(admitted_.end(), newborn_.begin(), newborn_.end());
        newborn_.clear();
    }
}

void Pool::tidy() {
    if (blanks_ * 4 > admitted_.size() + newborn_.size()) {
        const auto already_free = static_cast<std::ptrdiff_t>(free_.size());
        sweep(admitted_);
        sweep(newborn_);
        // They are taken from the back, and updates are fastest at rising addresses.
        std::reverse(free_.begin() + already_free, free_.end());
        blanks_ = 0;
    }
}

void Pool::sweep(std::vector<Behaviour*>& behaviours) {
    std::erase_if(behaviours, [this](Behaviour* behaviour) {
        const bool blank = behaviour->actor() == Actor{};
        if (blank) {
            free_.push_back(reinterpret_cast<std::byte*>(behaviour) - base_offset_);
        }
        return blank;
    });
}

void* Pool::allocate() {
    if (!free_.empty()) {
        void* place = free_.back();
        free_.pop_back();
        return place;
    }
    const std::size_t size = type_->description->size;
    const std::size_t align = type_->description->align;
    if (unused_bytes_ < size) {
        // Small at first, since most types have few behaviours.
        const std::size_t wanted = std::size_t{1024} << std::min<std::size_t>(chunks_.size(), 7);
        unused_bytes_ = std::max(wanted, size) + align;
        unused_ =
            chunks_.emplace_back(std::make_unique_for_overwrite<std::byte[]>(unused_bytes_)).get();
        std::align(align, size, unused_, unused_bytes_);
    }
    void* place = unused_;
    unused_ = static_cast<std::byte*>(unused_) + size;
    unused_bytes_ -= size;
    return place;
}

}  // namespace troupe::detail

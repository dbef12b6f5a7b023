#include "actors/pool.hpp"

#include <troupe/ext/assert.hpp>

#include <algorithm>

namespace troupe::core {

Behaviour& Pool::create(Actor actor) {
    void* place = allocate();
    TROUPE_UNPOISON(place, stride_);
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
    Access::live(*behaviour) = Access::updates(*behaviour) = true;
    append(pending_, {behaviour, 1});
    ++count_;
    return *behaviour;
}

void Pool::destroy(Behaviour& behaviour) {
    TROUPE_ASSERT(behaviour.actor() != Actor{} && Access::type(behaviour) == type_->index);
    void* place = &behaviour;
    behaviour.~Behaviour();
    // The update loop still reads the tombstone, but nothing may touch the rest of the object.
    TROUPE_POISON(static_cast<std::byte*>(place) - base_offset_, stride_);
    TROUPE_UNPOISON(place, sizeof(Behaviour));  // NOLINT(bugprone-sizeof-expression)
    new (place) Behaviour;
    ++tombstones_;
}

void Pool::admit() {
    tidy();
    for (const meta::Run& run : pending_) {
        append(admitted_, run);
    }
    pending_.clear();
}

inline void Pool::append(Runs& runs, meta::Run run) const {
    if (!runs.empty() && at(runs.back(), runs.back().count) == run.first) {
        runs.back().count += run.count;
    } else {
        runs.push_back(run);
    }
}

meta::Run Pool::after(const meta::Run& run, const Behaviour* behaviour) const {
    const std::size_t passed = ((reinterpret_cast<const std::byte*>(behaviour) -
                                 reinterpret_cast<const std::byte*>(run.first)) /
                                stride_) +
                               1;
    return {at(run, passed), run.count - passed};
}

void Pool::sort_pending(const std::function<std::uint64_t(const Behaviour*)>& key) {
    std::vector<std::pair<std::uint64_t, Behaviour*>> all;
    each_place(pending_,
               [&](Behaviour* behaviour) { all.emplace_back(key(behaviour), behaviour); });
    std::sort(all.begin(), all.end());
    pending_.clear();
    for (const auto& [rank, behaviour] : all) {
        append(pending_, {behaviour, 1});
    }
}

void Pool::tidy() {
    if (tombstones_ * 4 > count_) {
        const auto already_free = static_cast<std::ptrdiff_t>(free_.size());
        sweep(admitted_);
        sweep(pending_);
        // Free places are taken from the back, and updates are fastest at rising addresses.
        std::reverse(free_.begin() + already_free, free_.end());
        count_ -= std::exchange(tombstones_, 0);
    }
}

void Pool::sweep(Runs& runs) {
    swept_.clear();
    each_place(runs, [this](Behaviour* behaviour) {
        if (behaviour->actor() == Actor{}) {
            free_.push_back(reinterpret_cast<std::byte*>(behaviour) - base_offset_);
            TROUPE_POISON(free_.back(), stride_);
        } else {
            append(swept_, {behaviour, 1});
        }
    });
    runs = swept_;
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
        // The first chunks are small, since most types have few behaviours.
        const std::size_t wanted = std::size_t{1024} << std::min<std::size_t>(chunks_.size(), 7);
        unused_bytes_ = std::max(wanted, size) + align;
        unused_ =
            chunks_.emplace_back(std::make_unique_for_overwrite<std::byte[]>(unused_bytes_)).get();
        TROUPE_POISON(unused_, unused_bytes_);
        std::align(align, size, unused_, unused_bytes_);
    }
    void* place = unused_;
    unused_ = static_cast<std::byte*>(unused_) + size;
    unused_bytes_ -= size;
    return place;
}

}  // namespace troupe::core

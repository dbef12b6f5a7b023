#pragma once

// One type's behaviours in one lane. They are stored in chunks and never move. A list of their
// offsets keeps them in order, oldest first, so the order does not depend on which places are
// reused. A destroyed behaviour leaves a tombstone, a plain `Behaviour`, until a sweep removes it
// from that list and frees its place.

#include "actors/actor_store.hpp"
#include "core/catalog.hpp"

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace troupe::core {

/// Behaviours in order, as segments that each lie in one chunk.
class BehaviourList {
public:
    [[TROUPE_ALWAYS_INLINE]] void append(std::byte* chunk, std::uint16_t offset) {
        if (ends_.empty() || ends_.back().first != chunk) [[unlikely]] {
            ends_.emplace_back(chunk, offsets_.size());
        }
        offsets_.push_back(offset);
        ++ends_.back().second;
    }
    /// Moves all of `other` to the end of this list.
    void take(BehaviourList& other);
    /// Removes the tombstones, and calls `free` with those of each segment.
    void sweep(const auto& free);

    [[nodiscard]] bool empty() const { return offsets_.empty(); }
    [[nodiscard]] std::size_t size() const { return offsets_.size(); }
    /// Visits the segments, or parts of segments, that hold the behaviours from `first` up to
    /// `end`.
    void each_segment(std::size_t first, std::size_t end, const auto& visit) const {
        auto segment = std::ranges::upper_bound(ends_, first, {}, &End::second);
        for (; first < end; first = segment++->second) {
            visit(meta::Segment{segment->first,
                                {offsets_.data() + first, std::min(segment->second, end) - first}});
        }
    }
    /// Visits the live behaviours from `first` up to `end`.
    void each(std::size_t first, std::size_t end, const auto& visit) const {
        each_segment(first, end, [&visit](meta::Segment segment) {
            for (const std::uint16_t offset : segment.offsets) {
                if (const Behaviour& each = *detail::behaviour_at(segment.chunk, offset);
                    Access::live(each)) {
                    visit(each);
                }
            }
        });
    }

private:
    /// A segment's chunk, and the index at which the segment ends.
    using End = std::pair<std::byte*, std::size_t>;

    std::vector<std::uint16_t> offsets_;
    std::vector<End> ends_;
};

class Pool {
public:
    Pool(const Type& type, Lane& lane);

    /// Constructs a behaviour for the actor in that slot.
    [[TROUPE_ALWAYS_INLINE]] BehaviourRef create(std::uint32_t slot, Stage stage = Stage::waiting) {
        const Place place = allocate();
        std::byte* const bytes = place.chunk->start + (place.word * word_bytes);
        TROUPE_UNPOISON(bytes, stride_);
        Behaviour& made = construct(place, bytes);
        const auto offset = static_cast<std::uint16_t>(
            (reinterpret_cast<std::byte*>(&made) - place.chunk->start) / word_bytes);
        Access::offset(made) = offset;
        Access::bits(made) = BehaviourBits{slot, stage};
        Access::updates(made) = true;
        pending_.append(place.chunk->start, offset);
        return detail::make_ref(place.chunk->number, offset);
    }

    void destroy(Behaviour& behaviour) {
        TROUPE_ASSERT(Access::offset(behaviour) != 0 && Access::type(behaviour) == type_->index);
        void* place = &behaviour;
        behaviour.~Behaviour();
        // The update loop still reads the tombstone, but nothing may touch the rest of the object.
        TROUPE_POISON(static_cast<std::byte*>(place) - base_offset_, stride_);
        TROUPE_UNPOISON(place, sizeof(Behaviour));  // NOLINT(bugprone-sizeof-expression)
        new (place) Behaviour;
        ++tombstones_;
    }

    /// Lets the behaviours made since the last step update. Call it at the start of a step.
    void admit() {
        if (tombstones_ != 0 || !pending_.empty()) {
            admit_and_sweep();
        }
    }

    /// The behaviours that update, with their tombstones. The list does not change during a step.
    [[nodiscard]] const BehaviourList& admitted() const { return admitted_; }
    [[nodiscard]] const BehaviourList& pending() const { return pending_; }

    /// Visits every live behaviour, oldest first.
    void each(const auto& visit) const {
        admitted_.each(0, admitted_.size(), visit);
        pending_.each(0, pending_.size(), visit);
    }

    /// Sorts the behaviours that have not updated yet by a key, to restore a save's order.
    void sort_pending(const std::function<std::uint64_t(const Behaviour*)>& key);

private:
    struct Chunk {
        std::unique_ptr<std::byte[]> memory;
        /// The address of the header.
        std::byte* start = nullptr;
        /// Its number in the lane.
        std::uint32_t number = 0;
        /// A bit for each word at which a place is free to be used again.
        std::vector<std::uint64_t> free{};
        std::size_t free_count = 0;
        std::size_t places = 0;
        /// It is in `roomy_`.
        bool is_roomy = false;
    };
    struct Place {
        Chunk* chunk;
        std::size_t word;
    };

    Place allocate() {
        if (unused_ >= unused_end_) {
            return reuse_or_grow();
        }
        TROUPE_PREFETCH_TO_WRITE(last_->start + (unused_ * word_bytes) + 512);
        return {last_, std::exchange(unused_, unused_ + (stride_ / word_bytes))};
    }
    Behaviour& construct(Place place, std::byte* bytes) {
        try {
            const meta::BehaviourDescription& description = *type_->description;
            Behaviour* made = description.construct(description, bytes);
            if (reinterpret_cast<std::byte*>(made) - bytes != base_offset_) [[unlikely]] {
                note_base_offset(*made, bytes);
            }
            return *made;
        } catch (...) {
            release(place);
            throw;
        }
    }
    void note_base_offset(Behaviour& made, const std::byte* bytes);
    /// Refills only a chunk that is half free, and at rising addresses. Behaviours that update one
    /// after another then lie close together, however they come and go.
    Place reuse_or_grow();
    void add_chunk();
    void release(Place place);
    void sweep();
    void admit_and_sweep();

    const Type* type_;
    Lane* lane_;
    std::size_t stride_;
    /// The offset from an object's start to its `Behaviour` base.
    std::ptrdiff_t base_offset_ = 0;
    /// The last chunk, and the words of it at which places have never been used.
    Chunk* last_ = nullptr;
    std::size_t unused_ = 0;
    std::size_t unused_end_ = 0;

    std::size_t tombstones_ = 0;
    BehaviourList pending_;
    BehaviourList admitted_;
    std::vector<std::unique_ptr<Chunk>> chunks_;
    std::vector<Chunk*> roomy_;
    /// The chunk that is being refilled, or null, and the element of its `free` that is next.
    Chunk* refilling_ = nullptr;
    std::size_t next_free_ = 0;
};

}  // namespace troupe::core

#include "world/engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace troupe::core {
namespace {

/// A behaviour's offset must be less than this.
constexpr std::size_t chunk_words = std::size_t{1} << detail::offset_bits;
/// A sweep reads every behaviour, and an update loop mispredicts a branch at each tombstone. This
/// share of tombstones balances the two costs.
constexpr std::size_t behaviours_per_tombstone = 12;

}  // namespace

void BehaviourList::take(BehaviourList& other) {
    for (const auto& [chunk, end] : other.ends_) {
        if (ends_.empty() || ends_.back().first != chunk) {
            ends_.emplace_back(chunk, 0);
        }
        ends_.back().second = offsets_.size() + end;
    }
    if (offsets_.empty()) {
        offsets_.swap(other.offsets_);
    }
    offsets_.insert(offsets_.end(), other.offsets_.begin(), other.offsets_.end());
    other.offsets_.clear();
    other.ends_.clear();
}

void BehaviourList::sweep(const auto& free) {
    std::size_t kept = 0;
    std::size_t segments = 0;
    std::size_t next = 0;
    std::array<std::uint16_t, chunk_words * word_bytes / sizeof(Behaviour)> dead;
    for (const End& segment : ends_) {
        // A copy, since this entry may be overwritten below.
        const auto [chunk, end] = segment;
        const std::size_t kept_before = kept;
        std::size_t deaths = 0;
        // The loop has no branch, since tombstones lie at random.
        for (; next < end; ++next) {
            const std::uint16_t offset = offsets_[kept] = dead[deaths] = offsets_[next];
            const std::size_t lives =
                Access::offset(*detail::behaviour_at(chunk, offset)) != 0 ? 1 : 0;
            kept += lives;
            deaths += 1 - lives;
        }
        free(chunk, std::span{dead}.first(deaths));
        if (kept > kept_before) {
            segments += segments == 0 || ends_[segments - 1].first != chunk ? 1 : 0;
            ends_[segments - 1] = {chunk, kept};
        }
    }
    offsets_.resize(kept);
    ends_.resize(segments);
}

Pool::Pool(const Type& type, Lane& lane)
    : type_{&type}, lane_{&lane}, stride_{type.description->size} {}

void Pool::note_base_offset(Behaviour& made, const std::byte* bytes) {
    const auto offset = static_cast<std::size_t>(reinterpret_cast<std::byte*>(&made) - bytes);
    if ((offset + type_->description->align + sizeof(detail::ChunkHeader)) / word_bytes >=
        chunk_words) {
        made.~Behaviour();
        throw Error{fmt::format(
            "{} has {} bytes before its Behaviour; list Behaviour first among its bases",
            type_->name, offset)};
    }
    base_offset_ = static_cast<std::ptrdiff_t>(offset);
}

Pool::Place Pool::reuse_or_grow() {
    for (; refilling_ != nullptr && next_free_ < refilling_->free.size(); ++next_free_) {
        if (std::uint64_t& bits = refilling_->free[next_free_]; bits != 0) {
            const std::size_t word = (64 * next_free_) + std::countr_zero(bits);
            bits &= bits - 1;
            --refilling_->free_count;
            return {refilling_, word};
        }
    }
    // A program that spawns and destroys without stepping must not grow without end.
    if (tombstones_ * 2 > admitted_.size() + pending_.size() &&
        !lane_->engine().stepper().stepping()) {
        sweep();
    }
    refilling_ = nullptr;
    if (roomy_.empty()) {
        add_chunk();
    } else {
        refilling_ = roomy_.back();
        refilling_->is_roomy = false;
        roomy_.pop_back();
        next_free_ = 0;
    }
    return allocate();
}

void Pool::add_chunk() {
    const std::size_t align = std::max<std::size_t>(type_->description->align, word_bytes);
    const std::size_t first = (sizeof(detail::ChunkHeader) + align - 1) / align * align;
    // The first chunks are small, since most types have few behaviours.
    const std::size_t wanted =
        std::min(std::size_t{1024} << std::min<std::size_t>(chunks_.size(), 7),
                 (chunk_words * word_bytes) - 64);
    const std::size_t places =
        std::max<std::size_t>((wanted - std::min(wanted, first)) / stride_, 1);
    std::size_t bytes = align + first + (places * stride_);
    auto chunk = std::make_unique<Chunk>(Chunk{std::make_unique_for_overwrite<std::byte[]>(bytes)});
    void* start = chunk->memory.get();
    chunk->start = static_cast<std::byte*>(std::align(align, first, start, bytes));
    chunk->number = lane_->actors().add_chunk(chunk->start);
    new (start) detail::ChunkHeader{.directory = &lane_->actors().directory(),
                                    .anchor = lane_->anchor_for(*type_),
                                    .world = &lane_->engine().world(),
                                    .type = type_->index,
                                    .index = static_cast<std::uint32_t>(chunks_.size()),
                                    .number = chunk->number};
    TROUPE_POISON(chunk->start + first, places * stride_);
    chunk->places = places;
    last_ = chunks_.emplace_back(std::move(chunk)).get();
    unused_ = first / word_bytes;
    unused_end_ = (first + (places * stride_)) / word_bytes;
}

void Pool::release(Place place) {
    auto& [chunk, word] = place;
    TROUPE_POISON(chunk->start + (word * word_bytes), stride_);
    if (word / 64 >= chunk->free.size()) {
        chunk->free.resize((word / 64) + 1);
    }
    chunk->free[word / 64] |= std::uint64_t{1} << (word % 64);
    if (2 * ++chunk->free_count >= chunk->places && !std::exchange(chunk->is_roomy, true)) {
        roomy_.push_back(chunk);
    }
}

[[TROUPE_INLINE_CALLEES]] void Pool::sweep() {
    const auto free = [this](std::byte* start, std::span<const std::uint16_t> offsets) {
        Chunk& chunk = *chunks_[reinterpret_cast<const detail::ChunkHeader*>(start)->index];
        for (const std::uint16_t offset : offsets) {
            release({&chunk, offset - (base_offset_ / word_bytes)});
        }
    };
    admitted_.sweep(free);
    pending_.sweep(free);
    tombstones_ = 0;
}

void Pool::admit_and_sweep() {
    admitted_.take(pending_);
    if (tombstones_ * behaviours_per_tombstone > admitted_.size()) {
        sweep();
    }
}

void Pool::sort_pending(const std::function<std::uint64_t(const Behaviour*)>& key) {
    std::vector<std::tuple<std::uint64_t, std::byte*, std::uint16_t>> all;
    pending_.each_segment(0, pending_.size(), [&](meta::Segment segment) {
        for (const std::uint16_t offset : segment.offsets) {
            all.emplace_back(key(detail::behaviour_at(segment.chunk, offset)), segment.chunk,
                             offset);
        }
    });
    std::ranges::sort(all);
    pending_ = {};
    for (const auto& [rank, chunk, offset] : all) {
        pending_.append(chunk, offset);
    }
}

}  // namespace troupe::core

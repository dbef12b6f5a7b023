#pragma once

// The two loops that are compiled for each type, so that its `update` and its handlers are inlined.

#include <troupe/core/behaviour.hpp>

#include <algorithm>
#include <cstring>

namespace troupe::detail {

template <class T>
struct UpdateLoop {
    static std::size_t run(meta::Segment behaviours, float dt, meta::Progress& progress) {
        constexpr std::size_t look_ahead = 2048;
        const std::uint16_t* const first = behaviours.offsets.data();
        const std::size_t count = behaviours.offsets.size();

        // The offsets are read two turns early, since a load may have to wait for earlier stores.
        const auto offset_at = [first, last = count - 1](std::size_t index) -> std::size_t {
            return first[std::min(index, last)];
        };
        std::size_t next = offset_at(0);
        std::size_t after_next = offset_at(1);
        TROUPE_UNROLL(2)
        for (std::size_t index = 0; index < count; ++index) {
            Behaviour* behaviour = behaviour_at(behaviours.chunk, next);
            next = after_next;
            after_next = offset_at(index + 2);
            TROUPE_PREFETCH(reinterpret_cast<std::byte*>(behaviour) + look_ahead);
            if (behaviour->is_due()) [[likely]] {
                progress.current = behaviour;
                static_cast<T*>(behaviour)->T::update(dt);
                if (progress.unsettled) [[unlikely]] {
                    return index + 1;
                }
            }
        }
        return count;
    }
};

/// The entries of one run, for actors of one shape.
struct RunDelivery {
    /// The entry that is being delivered. The loop leaves it at the first that it did not finish.
    std::byte* at;
    const std::byte* end;
    const Record* records;
    /// The handling behaviours, by slot.
    const BehaviourRef* column;
    std::uint32_t last_in_column;
    std::byte* const* chunks;
    std::uint32_t shape;
    /// The targets lie far apart, so the loop should prefetch.
    bool scattered;
    meta::Progress* progress;
    /// The handler of the entry `at` has run, but it left something to settle or added a link.
    bool interrupted = false;
};

template <class T, auto Method, class M>
void deliver_run(RunDelivery& run) {
    constexpr std::size_t stride = entry_bytes<M>;
    // The queue has readable slack after its end. What lies there gives an arbitrary slot.
    constexpr std::size_t ahead =
        std::max<std::size_t>(std::min<std::size_t>(24, 1024 / stride), 1) * stride;
    const auto key_at = [](const std::byte* place) {
        Key key = 0;
        std::memcpy(&key, place, sizeof key);
        return key;
    };
    const RunDelivery own = run;
    for (std::byte* at = own.at; at != own.end; run.at = at += stride) {
        const Key target = key_at(at);
        if (!own.records[slot_of(target)].is_plain(target, own.shape)) [[unlikely]] {
            return;
        }
        if (stride <= 1024 && own.scattered) {
            const std::uint32_t later = slot_of(key_at(at + (2 * ahead)));
            TROUPE_PREFETCH(own.records + later);
            TROUPE_PREFETCH(own.column + later);
            const std::uint32_t sooner = std::min(slot_of(key_at(at + ahead)), own.last_in_column);
            TROUPE_PREFETCH(reinterpret_cast<std::byte*>(resolve(own.chunks, own.column[sooner])) +
                            sizeof(Behaviour) - 1);
        }
        Behaviour* behaviour = resolve(own.chunks, own.column[slot_of(target)]);
        if (behaviour->enabled) [[likely]] {
            own.progress->current = behaviour;
            (static_cast<T*>(behaviour)->*Method)(*reinterpret_cast<M*>(at + sizeof(Key)));
            // Anything that moves the arrays also sets `unsettled`.
            if (own.progress->unsettled || own.records[slot_of(target)].is(Record::linked))
                [[unlikely]] {
                run.interrupted = true;
                return;
            }
        }
    }
}

}  // namespace troupe::detail

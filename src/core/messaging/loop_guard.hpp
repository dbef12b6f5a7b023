#pragma once

// Distinguishes an endless exchange of messages from a burst that is merely large.
//
// The waiting messages form one generation, and the messages that their delivery sends form the
// next. A burst ends within a few generations, however wide it is, but a loop never ends. The
// budget therefore counts only the deliveries of long chains. A loop that multiplies could fill the
// memory before its chain is long, so short chains have limits too, but far higher ones.

#include <troupe/core/limits.hpp>

#include <algorithm>
#include <cstdint>

namespace troupe::core {

class LoopGuard {
public:
    /// The generation from which a chain is long.
    static constexpr std::uint32_t long_chain = 17;

    explicit LoopGuard(const Limits& limits) : limits_{limits} {}

    /// Call this when all queues are empty, or hold only messages that are unrelated to the earlier
    /// ones.
    void reset() { generation_ = 0; }

    /// `made` is the lane's newest serial number.
    void begin_generation(std::uint64_t living, std::uint64_t made) {
        ++generation_;
        if (generation_ > 2 && generation_ != long_chain) {
            return;
        }
        const std::uint64_t budget =
            std::max(limits_.deliveries, limits_.deliveries_per_actor * living);
        const bool is_long = generation_ == long_chain;
        // The first generation is already queued, so it is finite and needs no limit.
        most_deliveries_ = generation_ == 1 ? UINT64_MAX
                           : is_long        ? budget
                                            : budget + (widest_burst * limits_.deliveries);
        most_spawns_ = generation_ == 1 ? UINT64_MAX
                       : is_long        ? limits_.deliveries
                                        : limits_.actors_per_file;
        if (generation_ == 1) {
            most_waiting_ = std::max(2 * budget, longest_queue * limits_.deliveries);
        }
        restart(made);
        delivered_ = is_long ? std::min<std::uint64_t>(long_chain - 1, budget) : 0;
    }

    /// After a loop has been cut, the remaining messages get a new budget.
    void restart(std::uint64_t made) {
        delivered_ = 0;
        made_before_ = made;
    }

    void count(std::uint64_t deliveries) { delivered_ += deliveries; }
    [[nodiscard]] std::uint64_t deliveries_left() const {
        return most_deliveries_ - std::min(delivered_, most_deliveries_);
    }
    [[nodiscard]] bool spawned_too_many(std::uint64_t made) const {
        return made - made_before_ > most_spawns_;
    }

    [[nodiscard]] std::uint64_t most_deliveries() const { return most_deliveries_; }
    [[nodiscard]] std::uint64_t most_spawns() const { return most_spawns_; }
    [[nodiscard]] std::uint64_t most_waiting() const { return most_waiting_; }

private:
    /// In multiples of `Limits::deliveries`. They come to a few seconds, and to about 512 MB.
    static constexpr std::uint64_t widest_burst = 64;
    static constexpr std::uint64_t longest_queue = 16;

    const Limits& limits_;
    std::uint64_t generation_ = 0;
    std::uint64_t delivered_ = 0;
    std::uint64_t made_before_ = 0;
    std::uint64_t most_deliveries_ = 0;
    std::uint64_t most_spawns_ = 0;
    std::uint64_t most_waiting_ = 0;
};

}  // namespace troupe::core

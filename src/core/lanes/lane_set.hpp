#pragma once

#include "lanes/lane.hpp"

#include <cstdint>
#include <deque>
#include <string_view>
#include <utility>

namespace troupe::core {

/// A world's lanes, by number. Lanes never move, but adding one invalidates the iterators.
class LaneSet {
public:
    explicit LaneSet(Engine& engine);

    [[nodiscard]] auto begin() { return lanes_.begin(); }
    [[nodiscard]] auto end() { return lanes_.end(); }
    [[nodiscard]] std::size_t size() const { return lanes_.size(); }
    [[nodiscard]] Lane& at(std::uint32_t number) { return number == 0 ? main_ : lanes_[number]; }
    [[nodiscard]] Lane& main() { return main_; }
    [[nodiscard]] Actor actor(Address address) { return at(address.lane).actor(address.key); }

    /// Makes the lane if it is new, in which case the lanes must be stopped. Throws `Error` if
    /// there would be too many lanes.
    Lane& named(std::string_view name);
    /// Removes all lanes but the first `count`. The removed lanes must be empty.
    void keep(std::size_t count);

    /// The lane whose behaviour is running. Null outside callbacks, and in a subsystem's callbacks.
    [[nodiscard]] Lane* acting();
    /// Runs the task now or, while lanes or slices run in parallel, when they have ended.
    template <class Task>
    void run_exclusively(Task task) {
        if (running_slice != nullptr) {
            running_slice->tasks.emplace_back(
                [this, task = std::move(task)]() mutable { run_between_rounds(std::move(task)); });
        } else {
            run_between_rounds(std::move(task));
        }
    }

    [[nodiscard]] std::uint64_t seed() const { return seed_; }
    /// Starts every lane's random stream afresh.
    void set_seed(std::uint64_t seed);
    /// Sets the seed without reseeding the lanes' random streams.
    void restore_seed(std::uint64_t seed) { seed_ = seed; }

    /// See `core::mark_as_trial`.
    void mark_as_trial() { is_trial_ = true; }
    [[nodiscard]] bool is_trial() const { return is_trial_; }

private:
    template <class Task>
    void run_between_rounds(Task task) {
        if (main_.mode() == Mode::parallel) {
            running_lane->round().deferred.emplace_back(std::move(task));
        } else {
            task();
        }
    }

    Engine& engine_;
    std::uint64_t seed_ = 0;
    bool is_trial_ = false;
    std::deque<Lane> lanes_;
    Lane& main_;
};

}  // namespace troupe::core

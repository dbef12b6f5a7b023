#pragma once

// Using several cores within one lane.

#include <troupe/core/world.hpp>

#include <cstddef>
#include <functional>

namespace troupe::ext {

/// Calls `work` for each slice of the indices below `count`, on the world's threads, and waits for
/// them. Every slice but the last has `slice_size` indices, on any number of threads.
///
/// `work` may read any actor, but the calls that would change the world throw `Error`. Its log
/// entries and subsystem writes take effect afterwards, in order. If slices throw, so does this
/// function, with the exception of the first of them.
TROUPE_API void parallel_for(World& world, std::size_t count, std::size_t slice_size,
                             const std::function<void(std::size_t first, std::size_t end)>& work);

/// How many threads `parallel_for` would use now. It is 1 while lanes run, and within a slice.
[[nodiscard]] TROUPE_API unsigned available_threads(const World& world);

/// Whether the caller is within a parallel update, or within a slice of `parallel_for`. A setter
/// that changes something that its lane's actors share must then use one of the next two functions.
[[nodiscard]] TROUPE_API bool in_parallel_work();
/// Runs the task when the parallel work has ended, in the order in which one thread would have got
/// here. Outside parallel work it runs at once.
TROUPE_API void after_parallel_work(std::function<void()> task);
/// Throws `Error` if the caller is `in_parallel_work`. `action` completes "cannot ...".
TROUPE_API void refuse_in_parallel_work(std::string_view action);

}  // namespace troupe::ext

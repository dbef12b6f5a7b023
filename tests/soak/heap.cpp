#include "soak/heap.hpp"

#include "os/pages.hpp"

#include <doctest/doctest.h>
#include <malloc.h>
#if defined(__SANITIZE_ADDRESS__) && defined(__clang__)
#include <sanitizer/allocator_interface.h>
#endif

#include <algorithm>
#include <limits>

namespace troupe::test {
namespace {

std::int64_t bytes_in_use() {
#if defined(__SANITIZE_ADDRESS__) && defined(__clang__)
    const std::size_t in_heap = __sanitizer_get_current_allocated_bytes();
#else
    const struct mallinfo2 heap = mallinfo2();
    const std::size_t in_heap = heap.uordblks + heap.hblkhd;
#endif
    return static_cast<std::int64_t>(in_heap + os::bytes_in_pages());
}

}  // namespace

std::int64_t growth_over(int rounds, const std::function<void()>& run_round) {
    std::int64_t early = std::numeric_limits<std::int64_t>::max();
    std::int64_t late = early;
    for (int round = 0; round < rounds; ++round) {
        run_round();
        const int tenth = round * 10 / rounds;
        early = tenth == 1 ? std::min(early, bytes_in_use()) : early;
        late = tenth == 9 ? std::min(late, bytes_in_use()) : late;
    }
    MESSAGE("bytes in use: ", early, " and then ", late);
    return late - early;
}

}  // namespace troupe::test

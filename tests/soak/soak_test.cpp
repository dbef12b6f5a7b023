#include "core/pages.hpp"
#include "soak/fair.hpp"

#include <troupe/core/messages.hpp>

#include <doctest/doctest.h>
#include <malloc.h>
#if defined(__SANITIZE_ADDRESS__) && defined(__clang__)
#include <sanitizer/allocator_interface.h>
#endif

#include <algorithm>
#include <forward_list>
#include <functional>
#include <limits>

namespace troupe::test {
namespace {

/// Less than the smallest block for every third round.
constexpr std::int64_t noise = 4096;
/// Loading a save leaves an anchor for each lane, which tells old handles that they are dead. The
/// blocks that hold them add a little.
constexpr std::int64_t bytes_per_save = 26 * Fair::lanes;

std::int64_t bytes_in_use() {
#if defined(__SANITIZE_ADDRESS__) && defined(__clang__)
    const std::size_t in_heap = __sanitizer_get_current_allocated_bytes();
#else
    const struct mallinfo2 heap = mallinfo2();
    const std::size_t in_heap = heap.uordblks + heap.hblkhd;
#endif
    return static_cast<std::int64_t>(in_heap + detail::bytes_in_pages());
}

/// From the second tenth of the rounds to the last. Each figure is the least of its rounds, since
/// another thread may still be freeing something.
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

TEST_CASE("a million steps of spawning, destroying, streaming and reloading keep memory flat") {
    constexpr int rounds = 500;
    Fair fair;
    // First without loads, which would clear away much that had piled up.
    CHECK(growth_over(rounds, [&] { fair.run_round(false); }) < noise);
    CHECK(growth_over(rounds, [&] { fair.run_round(true); }) < noise + (bytes_per_save * rounds));

    const Fair::Counts& counts = fair.counts;
    CHECK(fair.log.substr(0, 1000) == "");
    CHECK(fair.world.steps() == 1'000'000);
    CHECK(counts.visitors > 195'000);
    CHECK(counts.timers > 195'000);
    CHECK(counts.farewells > 195'000);
    CHECK(counts.wired > 195'000);
    CHECK(counts.drawn > 95'000);
    CHECK(counts.arrivals == 2 * rounds * 8);
    CHECK(counts.departures == counts.arrivals);
    CHECK(counts.reloads == 2 * rounds);
    CHECK(counts.scenes == rounds);
    CHECK(counts.saves == rounds);
}

TEST_CASE("the measure sees a leak of one byte in each round, and pages outside the heap") {
    std::forward_list<char> lost;
    CHECK(growth_over(500, [&] { lost.push_front(0); }) > noise);

    constexpr std::size_t page = 4096;
    void* pages = nullptr;
    std::size_t size = 0;
    CHECK(growth_over(10, [&] {
              pages = detail::grow_pages(pages, size, size + page);
              size += page;
          }) > noise);
    detail::release_pages(pages, size);
}

TEST_CASE("the soak fails for a world that keeps one timer from each hundred steps") {
    Fair fair;
    const auto leaky_round = [&] {
        fair.run_round(false);
        for (int timer = 0; timer < Fair::steps_per_round / 100; ++timer) {
            fair.world.find("/player").send_after(1e6, Destroy{});
        }
    };
    CHECK(growth_over(40, leaky_round) > noise);
}

}  // namespace
}  // namespace troupe::test

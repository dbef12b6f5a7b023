#include "os/pages.hpp"
#include "soak/fair.hpp"
#include "soak/heap.hpp"

#include <troupe/core/messages.hpp>

#include <doctest/doctest.h>

#include <forward_list>

namespace troupe::test {
namespace {

/// Less than the smallest block for every third round.
constexpr std::int64_t noise = 4096;
/// Loading a save leaves an anchor for each lane, which tells old handles that they are dead. The
/// blocks that hold them add a little.
constexpr std::int64_t bytes_per_save = 26 * Fair::lanes;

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
    os::Pages pages;
    CHECK(growth_over(10, [&] { pages = os::grow_pages(pages, pages.bytes + page); }) > noise);
    os::release_pages(pages);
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

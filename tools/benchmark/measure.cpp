#include "measure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>
#include <stdexcept>

namespace troupe::benchmark {
namespace {

constexpr unsigned timed_passes = 4;

double time_round(Subject& subject, unsigned round) {
    using Clock = std::chrono::steady_clock;
    const unsigned first = round * (timed_passes + 1) + 1;
    // The subject before it has emptied the caches.
    subject.run(first);
    const Clock::time_point start = Clock::now();
    for (unsigned pass = 1; pass <= timed_passes; ++pass) {
        subject.run(first + pass);
    }
    return std::chrono::duration<double, std::nano>{Clock::now() - start}.count() / timed_passes;
}

}  // namespace

std::vector<double> measure(const Workload& workload, std::size_t items, unsigned rounds) {
    std::vector<std::unique_ptr<Subject>> subjects;
    subjects.reserve(workload.entrants.size());
    for (const Entrant& entrant : workload.entrants) {
        subjects.push_back(entrant.make(items));
    }
    std::vector<double> best(subjects.size(), std::numeric_limits<double>::infinity());
    for (unsigned round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < subjects.size(); ++i) {
            best[i] =
                std::min(best[i], time_round(*subjects[i], round) / static_cast<double>(items));
        }
    }
    const double expected = subjects.front()->checksum();
    for (std::size_t i = 1; i < subjects.size(); ++i) {
        const double checksum = subjects[i]->checksum();
        const bool agrees =
            std::abs(checksum - expected) <= std::abs(expected) * workload.tolerance;
        if (!agrees) {
            throw std::runtime_error{fmt::format("{}: {} has the checksum {}, but {} has {}",
                                                 workload.name, workload.entrants[i].name, checksum,
                                                 workload.entrants.front().name, expected)};
        }
    }
    return best;
}

}  // namespace troupe::benchmark

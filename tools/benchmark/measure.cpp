#include "measure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <stdexcept>

namespace troupe::benchmark {
namespace {

using Subjects = std::vector<std::unique_ptr<Subject>>;

double time_pass(Subject& subject, unsigned pass) {
    using Clock = std::chrono::steady_clock;
    subject.prepare();
    const Clock::time_point start = Clock::now();
    subject.run(pass);
    return std::chrono::duration<double, std::nano>{Clock::now() - start}.count();
}

double time_round(Subject& subject, unsigned round, unsigned passes) {
    const unsigned first = round * (passes + 1) + 1;
    if (passes > 1) {
        // The subject before it has emptied the caches.
        time_pass(subject, first);
    }
    double total = 0;
    for (unsigned pass = 1; pass <= passes; ++pass) {
        total += time_pass(subject, first + pass);
    }
    return total / passes;
}

void compare_checksums(const Workload& workload, const Subjects& subjects) {
    const Entrant* first = nullptr;
    double expected = 0;
    for (std::size_t i = 0; i < subjects.size(); ++i) {
        if (!subjects[i]) {
            continue;
        }
        const double checksum = subjects[i]->checksum();
        if (first == nullptr) {
            first = &workload.entrants[i];
            expected = checksum;
        }
        const bool agrees =
            std::abs(checksum - expected) <= std::abs(expected) * workload.tolerance;
        if (!agrees) {
            throw std::runtime_error{fmt::format("{}: {} has the checksum {}, but {} has {}",
                                                 workload.name, workload.entrants[i].name, checksum,
                                                 first->name, expected)};
        }
    }
}

}  // namespace

Result measure(const Workload& workload, std::size_t actors, unsigned rounds) {
    Result result{workload.name, "ns per " + workload.item};
    Subjects subjects;
    for (const Entrant& entrant : workload.entrants) {
        subjects.push_back(entrant.make != nullptr ? entrant.make(actors) : nullptr);
        result.figures.push_back({.subject = entrant.name, .target = entrant.target});
    }
    const auto items =
        static_cast<double>(workload.items != nullptr ? workload.items(actors) : actors);
    for (unsigned round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < subjects.size(); ++i) {
            if (subjects[i]) {
                const double time = time_round(*subjects[i], round, workload.passes) / items;
                std::optional<double>& best = result.figures[i].value;
                best = std::min(best.value_or(time), time);
            }
        }
    }
    compare_checksums(workload, subjects);
    return result;
}

}  // namespace troupe::benchmark

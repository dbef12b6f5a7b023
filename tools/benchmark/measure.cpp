#include "measure.hpp"
#include "os/forked_process.hpp"
#include "os/memory_use.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <stdexcept>

namespace troupe::benchmark {
namespace {

/// Null for an absent peer.
using Subjects = std::vector<std::unique_ptr<os::ForkedProcess>>;

/// Asks a subject's process for its checksum. Any other value is the number of a round to time.
constexpr unsigned checksum_question = ~0U;

double time_pass(Subject& subject, unsigned pass) {
    using Clock = std::chrono::steady_clock;
    subject.prepare();
    os::tidy_heap();
    const Clock::time_point start = Clock::now();
    subject.run(pass);
    return std::chrono::duration<double, std::nano>{Clock::now() - start}.count();
}

double time_round(Subject& subject, unsigned round, unsigned passes) {
    const unsigned first = round * (passes + 1) + 1;
    if (passes > 1) {
        // Warm up first, because the previous subject has evicted this subject's data from the
        // caches.
        time_pass(subject, first);
    }
    double total = 0;
    for (unsigned pass = 1; pass <= passes; ++pass) {
        total += time_pass(subject, first + pass);
    }
    return total / passes;
}

std::unique_ptr<os::ForkedProcess> start(const Workload& workload, const Entrant& entrant,
                                         std::size_t actors) {
    return std::make_unique<os::ForkedProcess>(entrant.name + " in " + workload.name, [&] {
        os::keep_freed_memory();
        return [&, subject = std::shared_ptr{entrant.make(actors)}](unsigned question) {
            return question == checksum_question ? subject->checksum()
                                                 : time_round(*subject, question, workload.passes);
        };
    });
}

void compare_checksums(const Workload& workload, const Subjects& subjects) {
    const Entrant* first = nullptr;
    double expected = 0;
    for (std::size_t i = 0; i < subjects.size(); ++i) {
        if (!subjects[i]) {
            continue;
        }
        const double checksum = subjects[i]->ask(checksum_question);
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
        subjects.push_back(entrant.make != nullptr ? start(workload, entrant, actors) : nullptr);
        result.figures.push_back({.subject = entrant.name, .target = entrant.target});
    }
    const auto items =
        static_cast<double>(workload.items != nullptr ? workload.items(actors) : actors);
    for (unsigned round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < subjects.size(); ++i) {
            if (subjects[i]) {
                const double time = subjects[i]->ask(round) / items;
                std::optional<double>& best = result.figures[i].value;
                best = std::min(best.value_or(time), time);
            }
        }
    }
    compare_checksums(workload, subjects);
    return result;
}

}  // namespace troupe::benchmark

#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace troupe::benchmark {

/// One way of doing a workload. Its constructor does the set-up, which is not timed.
class Subject {
public:
    virtual ~Subject() = default;

    /// Does the work once for every item. Passes count from 1.
    virtual void run(unsigned pass) = 0;
    /// Sums up the passes so far. A workload's subjects must agree.
    [[nodiscard]] virtual double checksum() = 0;
};

struct Entrant {
    std::string name;
    std::unique_ptr<Subject> (*make)(std::size_t items) = nullptr;
};

template <class T>
Entrant entrant(const char* name) {
    return {name, [](std::size_t items) -> std::unique_ptr<Subject> {
                return std::make_unique<T>(items);
            }};
}

struct Workload {
    std::string name;
    /// What one item's time pays for.
    std::string item;
    /// Troupe comes first.
    std::vector<Entrant> entrants;
    /// How far checksums may differ, as a share, where subjects round differently.
    double tolerance = 0;
};

Workload propagate_all();
Workload send();
Workload swarm();
Workload update();

}  // namespace troupe::benchmark

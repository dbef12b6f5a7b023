#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace troupe::benchmark {

/// One way of doing a workload. Only `run` is timed.
class Subject {
public:
    Subject() = default;
    Subject(const Subject&) = delete;
    Subject& operator=(const Subject&) = delete;
    virtual ~Subject() = default;

    /// Comes before each pass, to set up what the pass uses up.
    virtual void prepare() {}
    /// Does the work once for every item. Passes count from 1.
    virtual void run(unsigned pass) = 0;
    /// Sums up the passes so far. A workload's subjects must agree.
    [[nodiscard]] virtual double checksum() = 0;
};

using Maker = std::unique_ptr<Subject> (*)(std::size_t actors);

template <class T, auto... Options>
std::unique_ptr<Subject> make(std::size_t actors) {
    return std::make_unique<T>(actors, Options...);
}

struct Entrant {
    std::string name;
    /// Null for a peer that this build lacks.
    Maker make = nullptr;
    /// The least that its time over Troupe's should be. 0 sets no target.
    double target = 0;
};

/// Which resident memory a workload reports, besides its time.
enum class Memory : unsigned char { none, kept, peak };

struct Workload {
    std::string name;
    /// What one item's time pays for.
    std::string item;
    /// Troupe comes first.
    std::vector<Entrant> entrants;
    /// How far checksums may differ, as a share, where subjects round differently.
    double tolerance = 0;
    /// The timed passes of a round. With more than one, an untimed pass warms the caches first.
    unsigned passes = 4;
    /// How many items a pass has, if not one for each actor.
    std::size_t (*items)(std::size_t actors) = nullptr;
    Memory memory = Memory::none;
    /// The most bytes per actor that Troupe should take. 0 is less than every other subject.
    double memory_target = 0;
};

Workload propagate_all();
Workload propagate_1pct();
Workload send();
Workload send_random();
Workload send_cross_thread();
Workload update();
Workload spawn();
Workload load();
Workload baked_model();
Workload destroy();
Workload reparent();
Workload toggle_visibility();
Workload radius_query();
Workload draw_list();
Workload still();
Workload swarm();
/// These are only in a build with physics.
Workload bodies();
std::vector<Workload> physics_lifetimes();

}  // namespace troupe::benchmark

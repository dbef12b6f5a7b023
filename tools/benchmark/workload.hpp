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

    /// Runs before each pass, to set up whatever the pass consumes.
    virtual void prepare() {}
    /// Does the work once for every item. Passes count from 1.
    virtual void run(unsigned pass) = 0;
    /// Returns a checksum of the passes so far. All the subjects of a workload must agree on it.
    [[nodiscard]] virtual double checksum() = 0;
};

using SubjectFactory = std::unique_ptr<Subject> (*)(std::size_t actors);

template <class T, auto... Options>
std::unique_ptr<Subject> make(std::size_t actors) {
    return std::make_unique<T>(actors, Options...);
}

struct Entrant {
    std::string name;
    /// Null for a peer that this build lacks.
    SubjectFactory make = nullptr;
    /// The target: the minimum ratio of this entrant's time to Troupe's time. 0 sets no target.
    double target = 0;
};

/// Which resident memory a workload reports, besides its time.
enum class Memory : unsigned char { none, kept, peak };

struct Workload {
    std::string name;
    /// The unit of work that each time is reported for, such as "message".
    std::string item;
    /// Troupe comes first.
    std::vector<Entrant> entrants;
    /// The relative difference allowed between checksums, for subjects that round differently.
    double tolerance = 0;
    /// The number of timed passes in a round. If above one, an untimed pass warms the caches first.
    unsigned passes = 4;
    /// Returns the number of items in a pass. If this is null, there is one item for each actor.
    std::size_t (*items)(std::size_t actors) = nullptr;
    Memory memory = Memory::none;
    /// The most bytes per actor that Troupe should use. With 0, the target is to use less than
    /// every other subject.
    double memory_target = 0;
};

Workload propagate_all();
Workload propagate_1pct();
Workload send();
Workload send_random();
Workload send_mixed();
Workload send_cross_thread();
Workload update();
Workload update_replaced();
Workload update_parallel();
Workload game_frame();
Workload spawn();
Workload spawn_many();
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
/// This also needs navigation.
Workload crowd();

}  // namespace troupe::benchmark

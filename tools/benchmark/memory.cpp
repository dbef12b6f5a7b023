// Counts resident pages, because a count of allocations would miss the arrays that Troupe maps.

#include "memory.hpp"
#include "os/forked_process.hpp"
#include "os/memory_use.hpp"

namespace troupe::benchmark {
namespace {

double bytes_of_pass(SubjectFactory make, std::size_t actors, Memory memory) {
    const std::unique_ptr<Subject> subject = make(actors);
    const double before = os::resident_bytes();
    subject->prepare();
    subject->run(1);
    if (memory == Memory::peak) {
        return os::peak_resident_bytes() - before;
    }
    // The checksum makes a subject allocate whatever it defers until first use, so that is counted.
    static_cast<void>(subject->checksum());
    return os::resident_bytes() - before;
}

double bytes_in_child(const Entrant& entrant, std::size_t actors, Memory memory) {
    const auto start = [&] {
        // A tiny pass first pages the code in, so that the code is not counted as a cost of the
        // actors.
        bytes_of_pass(entrant.make, 8, memory);
        return [&](unsigned /*question*/) { return bytes_of_pass(entrant.make, actors, memory); };
    };
    return os::ForkedProcess{entrant.name, start}.ask(0);
}

}  // namespace

Result measure_memory(const Workload& workload, std::size_t actors) {
    Result result{workload.name, workload.memory == Memory::peak ? "peak resident bytes per actor"
                                                                 : "resident bytes per actor"};
    for (const Entrant& entrant : workload.entrants) {
        Figure& figure = result.figures.emplace_back(Figure{entrant.name});
        if (entrant.make != nullptr) {
            figure.value =
                bytes_in_child(entrant, actors, workload.memory) / static_cast<double>(actors);
        }
        if (entrant.name == "troupe") {
            figure.ceiling = workload.memory_target;
        } else if (workload.memory_target == 0) {
            figure.target = 1;
        }
    }
    return result;
}

}  // namespace troupe::benchmark

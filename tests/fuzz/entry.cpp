#include "target.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <fstream>

namespace {

using namespace troupe::fuzz;

struct Fuzzer {
    Sandbox sandbox;
    std::unique_ptr<Target> target = make_target(sandbox);
};

Fuzzer& fuzzer() {
    static Fuzzer only;
    return only;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.

/// Writes the seeds to the folder in TROUPE_FUZZ_SEEDS, if there is one.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    auto& [sandbox, target] = fuzzer();
    const char* folder = std::getenv("TROUPE_FUZZ_SEEDS");
    int number = 0;
    for (const Seed& seed : target->seeds()) {
        sandbox.reset();
        if (++number; seed.sound && !target->take(seed.bytes)) {
            fmt::print(stderr, "error: seed {} is not accepted\n{}", number, sandbox.log());
            std::exit(1);
        }
        if (folder != nullptr) {
            std::ofstream{fmt::format("{}/{:03}", folder, number), std::ios::binary} << seed.bytes;
        }
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    fuzzer().sandbox.reset();
    fuzzer().target->take({data, size});
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
    Dice dice{seed};
    const std::optional<std::string> changed =
        dice.one_in(5) ? std::nullopt : fuzzer().target->mutate({data, size}, dice);
    return changed && changed->size() <= max_size ? changed->copy(data, max_size)
                                                  : LLVMFuzzerMutate(data, size, max_size);
}
// NOLINTEND(readability-identifier-naming)

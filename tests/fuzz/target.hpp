#pragma once

// What each fuzzer defines. entry.cpp joins it to libFuzzer.

#include "json_mutator.hpp"
#include "sandbox.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t max_size);

namespace troupe::fuzz {

struct Seed {
    std::string bytes;
    /// The fuzzer does not start unless the reader accepts it, since one that is turned away at
    /// the first byte would never find anything.
    bool sound = true;
};

class Target {
public:
    virtual ~Target() = default;

    [[nodiscard]] virtual std::vector<Seed> seeds() = 0;
    /// Reads the bytes and uses what they held. Says whether the reader accepted them. Any
    /// exception that leaves it is a finding.
    virtual bool take(std::string_view bytes) = 0;
    /// A change that keeps to the format. With none, libFuzzer changes bytes.
    [[nodiscard]] virtual std::optional<std::string> mutate(std::string_view bytes, Dice& dice) = 0;
};

/// For a format that is JSON throughout.
class JsonTarget : public Target {
public:
    std::vector<Seed> seeds() final {
        std::vector<Seed> all = texts();
        for (const Seed& seed : all) {
            mutator_.learn(seed.bytes);
        }
        return all;
    }

    std::optional<std::string> mutate(std::string_view bytes, Dice& dice) final {
        return mutator_.mutate(std::string{bytes}, dice);
    }

private:
    [[nodiscard]] virtual std::vector<Seed> texts() = 0;

    JsonMutator mutator_;
};

[[nodiscard]] std::unique_ptr<Target> make_target(Sandbox& sandbox);

}  // namespace troupe::fuzz

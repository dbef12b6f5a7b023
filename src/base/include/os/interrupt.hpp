#pragma once

#include <troupe/core/compiler.hpp>

#include <cstdint>

namespace troupe::os {

/// While it lives, Ctrl-C, a request to terminate, a hang-up and a closed pipe only ask for the
/// work to end. One that is repeated a second or more later ends the process. Signals belong to the
/// whole process, so there is one of these at a time.
class TROUPE_API Interrupt {
public:
    /// What is passed on when it goes, to have the effect that it would have had.
    enum class PassOn : std::uint8_t { closed_pipe, all };

    explicit Interrupt(PassOn which);
    Interrupt(const Interrupt&) = delete;
    Interrupt& operator=(const Interrupt&) = delete;
    ~Interrupt();

    [[nodiscard]] static bool happened();
    [[nodiscard]] static bool pipe_closed();

    /// If it has happened, tells long work on other threads that nobody waits for its result.
    static void abandon_work();
    [[nodiscard]] static bool work_is_abandoned();

private:
    PassOn which_;
};

}  // namespace troupe::os

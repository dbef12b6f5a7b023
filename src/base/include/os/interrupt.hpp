#pragma once

#include <troupe/core/compiler.hpp>

#include <cstdint>

namespace troupe::os {

/// While an `Interrupt` exists, Ctrl-C, a termination request, a hang-up or a closed pipe only sets
/// a flag that asks the work to end. A request repeated a second or more later kills the process.
/// Signal handlers are process-wide, so only one `Interrupt` may exist at a time.
class TROUPE_API Interrupt {
public:
    /// Which caught signals the destructor raises again, so that they have their usual effect.
    enum class PassOn : std::uint8_t { closed_pipe, all };

    explicit Interrupt(PassOn which);
    Interrupt(const Interrupt&) = delete;
    Interrupt& operator=(const Interrupt&) = delete;
    ~Interrupt();

    [[nodiscard]] static bool happened();
    [[nodiscard]] static bool pipe_closed();

    /// If a signal was caught, tells long-running work on other threads that its result is
    /// unwanted.
    static void abandon_work();
    [[nodiscard]] static bool work_is_abandoned();

private:
    PassOn which_;
};

}  // namespace troupe::os

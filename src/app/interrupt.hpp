#pragma once

#include <csignal>

namespace troupe::app {

/// While it lives, the first Ctrl-C asks the run to end, and a second ends the process.
class Interrupt {
public:
    Interrupt() {
        asked = 0;
        before_ = std::signal(SIGINT, [](int signal) {
            asked = 1;
            std::signal(signal, SIG_DFL);
        });
    }
    Interrupt(const Interrupt&) = delete;
    Interrupt& operator=(const Interrupt&) = delete;
    ~Interrupt() { std::signal(SIGINT, before_); }

    [[nodiscard]] bool happened() const { return asked != 0; }

private:
    static inline volatile std::sig_atomic_t asked = 0;

    void (*before_)(int) = nullptr;
};

}  // namespace troupe::app

#include "os/interrupt.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <ctime>

namespace troupe::os {
namespace {

constexpr std::array signals{SIGINT, SIGTERM, SIGHUP, SIGPIPE};
/// A repeat within this time is ignored, because programs such as `timeout` send each signal twice:
/// to the process, and then to its group.
constexpr std::int64_t debounce_milliseconds = 1000;

std::array<struct sigaction, signals.size()> before;
std::atomic<int> request = 0;
std::atomic<std::int64_t> requested_at = 0;
std::atomic<bool> closed = false;
std::atomic<bool> abandoned = false;

void on_signal(int signal) {
    if (signal == SIGPIPE) {
        closed = true;
        return;
    }
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC, &time);
    const std::int64_t now = (time.tv_sec * std::int64_t{1000}) + (time.tv_nsec / 1'000'000);
    if (std::int64_t first = 0; requested_at.compare_exchange_strong(first, now)) {
        request = signal;
    } else if (now - first >= debounce_milliseconds) {
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
}

}  // namespace

Interrupt::Interrupt(PassOn which) : which_{which} {
    struct sigaction action = {};
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESTART;
    for (std::size_t index = 0; index < signals.size(); ++index) {
        sigaction(signals.at(index), nullptr, &before.at(index));
        // A shell ignores SIGINT for every background job, so always handle SIGINT. Any other
        // ignored signal was ignored on purpose, and stays ignored.
        if (signals.at(index) == SIGINT || before.at(index).sa_handler != SIG_IGN) {
            sigaction(signals.at(index), &action, nullptr);
        }
    }
}

Interrupt::~Interrupt() {
    for (std::size_t index = 0; index < signals.size(); ++index) {
        sigaction(signals.at(index), &before.at(index), nullptr);
    }
    requested_at = 0;
    abandoned = false;
    const int asked = request.exchange(0);
    if (closed.exchange(false)) {
        std::raise(SIGPIPE);
    } else if (asked != 0 && which_ == PassOn::all) {
        std::raise(asked);
    }
}

bool Interrupt::happened() {
    return request != 0 || closed;
}

bool Interrupt::pipe_closed() {
    return closed;
}

void Interrupt::abandon_work() {
    abandoned = happened();
}

bool Interrupt::work_is_abandoned() {
    return abandoned;
}

}  // namespace troupe::os

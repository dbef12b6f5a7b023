#include "running/frame_loop.hpp"

#include "os/interrupt.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

namespace troupe::app {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// After a stall the world drops the excess time, because catching up would cause another stall.
constexpr double longest_frame = 0.25;
/// A world with a low step rate must still notice changes to its files promptly.
constexpr double longest_sleep = 0.05;

/// Like `World::advance`, but never steps past `last_step`. Returns the frame to draw.
Frame advance(World& world, double seconds, std::uint64_t last_step) {
    const double kept = std::min(seconds, longest_frame);
    const double due = world.blend() + kept * world.steps_per_second();
    if (due < static_cast<double>(last_step - world.steps())) {
        world.advance(kept);
        return {.blend = world.blend(), .seconds = static_cast<float>(seconds)};
    }
    while (world.steps() < last_step && !world.quitting()) {
        world.step();
    }
    return {.blend = 1, .seconds = static_cast<float>(seconds)};
}

void run_in_real_time(World& world, XrDriver& xr, Watch* watch, std::uint64_t last_step,
                      const auto& should_continue) {
    for (auto before = Clock::now(); should_continue();) {
        if (watch != nullptr) {
            watch->poll();
        }
        xr.update();
        const std::optional<double> paced = xr.await_frame();
        if (!paced) {
            const double step = std::min(1 / world.steps_per_second(), longest_sleep);
            std::this_thread::sleep_until(before + Seconds{step});
        }
        const auto now = Clock::now();
        const Seconds real = now - std::exchange(before, now);
        xr.show(advance(world, paced.value_or(real.count()), last_step));
    }
}

}  // namespace

void run_headless(World& world, XrDriver& xr, Watch* watch, std::uint64_t last_step,
                  bool real_time) {
    const auto should_continue = [&] {
        return world.steps() < last_step && !world.quitting() && !os::Interrupt::happened();
    };
    while (should_continue()) {
        xr.update();
        if (real_time || xr.real_time()) {
            run_in_real_time(world, xr, watch, last_step, should_continue);
        } else {
            world.step();
        }
    }
}

void run_in_window(World& world, Display& display, XrDriver& xr, Watch* watch,
                   std::uint64_t last_step) {
    while (const std::optional<double> real = display.poll(world)) {
        if (watch != nullptr) {
            watch->poll();
        }
        xr.update();
        const Frame frame = advance(world, xr.await_frame().value_or(*real), last_step);
        if (!xr.show(frame)) {
            display.show(world, frame);
        }
        if (world.steps() >= last_step || world.quitting() || os::Interrupt::happened()) {
            return;
        }
    }
}

}  // namespace troupe::app

#include "elapsed.hpp"

#include <troupe/behaviours/timer.hpp>

#include <algorithm>

namespace troupe {

void StartTimer::describe(MessageType<StartTimer>& type) {
    type.name("StartTimer").doc("Starts a timer from zero, whether or not it was running.");
}

void StopTimer::describe(MessageType<StopTimer>& type) {
    type.name("StopTimer").doc("Stops a timer.");
}

void Timeout::describe(MessageType<Timeout>& type) {
    type.name("Timeout").doc("The timer's time is up.");
}

void Timer::describe(BehaviourType<Timer>& type) {
    type.name("Timer")
        .doc("Sends Timeout after a while, once or over and over.")
        .parallel(Reads::own_actor)
        .property("seconds", &Timer::seconds, {.doc = "The time until each Timeout", .min = 0})
        .property("repeat", &Timer::repeat,
                  {.doc = "Whether the timer restarts after each Timeout"})
        .property("running", &Timer::running, {.doc = "If false, the timer waits for StartTimer"})
        .state("elapsed", &Timer::elapsed_, {.doc = "Seconds toward the next Timeout"})
        .handles<&Timer::restart>()
        .handles<&Timer::halt>()
        .sends<Timeout>();
}

void Timer::update(float dt) {
    if (!running) {
        return;
    }
    elapsed_ += dt;
    if (has_reached(elapsed_, seconds)) {
        // The remainder counts toward the next timeout, so that a repeating timer does not drift.
        elapsed_ = repeat ? std::min<double>(elapsed_ - seconds, dt) : 0;
        running = repeat;
        actor().send(Timeout{});
    }
}

void Timer::restart(const StartTimer& /*message*/) {
    running = true;
    elapsed_ = 0;
}

void Timer::halt(const StopTimer& /*message*/) {
    running = false;
}

}  // namespace troupe

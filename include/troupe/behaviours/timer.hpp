#pragma once

#include <troupe/core/describe.hpp>

namespace troupe {

/// Starts a timer from zero, whether or not it was running.
struct TROUPE_API StartTimer {
    static void describe(MessageType<StartTimer>& type);
};

struct TROUPE_API StopTimer {
    static void describe(MessageType<StopTimer>& type);
};

struct TROUPE_API Timeout {
    static void describe(MessageType<Timeout>& type);
};

/// Sends its actor `Timeout` after a while, once or over and over, and at most once a step.
class TROUPE_API Timer : public Behaviour {
public:
    double seconds = 1;
    bool repeat = false;
    bool running = true;

    static void describe(BehaviourType<Timer>& type);

    void update(float dt) override;

private:
    void restart(const StartTimer& message);
    void halt(const StopTimer& message);

    double elapsed_ = 0;
};

}  // namespace troupe

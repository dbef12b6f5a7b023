#pragma once

#include "core/access.hpp"

#include <cstdint>
#include <string_view>
#include <utility>

namespace troupe::core {

/// The state of the running callbacks. Lanes share one `Activity` unless they run in parallel.
struct Activity {
    meta::Progress progress;
    std::uint32_t depth = 0;
    /// What `Behaviour::sender` gives.
    Address sender;
};

/// Runs users' code for a lane, and keeps track of which behaviour is running.
class Callbacks {
public:
    explicit Callbacks(Lane& lane) : lane_{lane} {}

    [[nodiscard]] Activity& activity() const { return *activity_; }
    void share(Callbacks& owner) { activity_ = &owner.own_; }

    /// Defers settling for the lifetime of the object.
    class Deferral {
    public:
        explicit Deferral(Callbacks& callbacks) : activity_{callbacks.activity()} {
            ++activity_.depth;
        }
        Deferral(const Deferral&) = delete;
        Deferral& operator=(const Deferral&) = delete;
        ~Deferral() { --activity_.depth; }

    private:
        Activity& activity_;
    };

    /// Sets the activity's sender for the lifetime of the object.
    class Sender {
    public:
        Sender(Callbacks& callbacks, Address sender)
            : activity_{callbacks.activity()}, outer_{std::exchange(activity_.sender, sender)} {}
        Sender(const Sender&) = delete;
        Sender& operator=(const Sender&) = delete;
        ~Sender() { activity_.sender = outer_; }

    private:
        Activity& activity_;
        Address outer_;
    };

    void begin_deferral() { ++activity_->depth; }
    void end_deferral() { --activity_->depth; }
    /// Makes the running loop of updates or deliveries return to its caller after this callback.
    void interrupt() { activity_->progress.unsettled = true; }
    [[nodiscard]] bool outermost() const { return activity_->depth == 0; }

    /// Runs user code as `behaviour`. If it throws, the behaviour is disabled and the result is
    /// false. The log says "<activity><subject>".
    template <class Callback>
    bool run(Behaviour& behaviour, std::string_view activity, std::string_view subject,
             Callback callback) {
        Activity& now = *activity_;
        Behaviour* outer = std::exchange(now.progress.current, &behaviour);
        bool returned = true;
        ++now.depth;
        try {
            callback();
        } catch (...) {
            fail(behaviour, activity, subject);
            returned = false;
        }
        --now.depth;
        now.progress.current = outer;
        return returned;
    }

    /// Disables the behaviour and logs the current exception, as `run` does. Call it in a catch
    /// block.
    void fail(Behaviour& behaviour, std::string_view activity, std::string_view subject);

    /// The actor whose behaviour is running, if any.
    [[nodiscard]] Address current() const {
        const Behaviour* running = activity_->progress.current;
        return running == nullptr ? Address{} : address_of(running->actor());
    }

private:
    Lane& lane_;
    Activity own_;
    Activity* activity_ = &own_;
};

}  // namespace troupe::core

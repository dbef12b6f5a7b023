#pragma once

// Makes and unmakes a lane's actors and behaviours, and runs their callbacks. What a callback
// spawns, removes or destroys takes effect at once, but starts or stops only when the outermost
// callback has returned: that is settling.

#include "core/actor_store.hpp"

#include <string_view>
#include <vector>

namespace troupe::detail {

class Lifecycle {
public:
    explicit Lifecycle(Lane& lane) : lane_{lane} {}

    /// Keeps anything from settling while it lasts.
    class Hold {
    public:
        explicit Hold(Lifecycle& lifecycle) : lifecycle_{lifecycle} { lifecycle_.hold(); }
        Hold(const Hold&) = delete;
        Hold& operator=(const Hold&) = delete;
        ~Hold() { lifecycle_.let_go(); }

    private:
        Lifecycle& lifecycle_;
    };

    void hold() { ++depth_; }
    void let_go() { --depth_; }
    [[nodiscard]] bool outermost() const { return depth_ == 0; }

    /// Runs user code as `behaviour`. If it throws, the behaviour is disabled and the result is
    /// false. The log says "<activity><subject>".
    template <class Callback>
    bool run(Behaviour& behaviour, std::string_view activity, std::string_view subject,
             Callback callback) {
        Behaviour* outer = std::exchange(progress_.current, &behaviour);
        bool returned = true;
        ++depth_;
        try {
            callback();
        } catch (...) {
            fail(behaviour, activity, subject);
            returned = false;
        }
        --depth_;
        progress_.current = outer;
        return returned;
    }

    void update(const Type& type, float dt);

    void settle() {
        if (progress_.unsettled && depth_ == 0) [[unlikely]] {
            settle_now();
        }
    }

    /// The actor whose behaviour is running, or 0.
    [[nodiscard]] Key current() const {
        return progress_.current == nullptr ? 0 : Access::key(progress_.current->actor());
    }

    /// None of these settles. `parent` may be `no_slot`.
    Key create(const Recipe& recipe, std::uint32_t parent, std::string_view name, Tags tags);
    Behaviour& create_subsystem(const Type& type, Key serial);
    /// `ahead` puts the owner of well-known properties before the listed behaviours.
    Behaviour& add(Key actor, const Type& type, bool ahead);
    void remove(Key actor, const Type& type);
    void destroy(Key actor);
    /// Frees a subtree that has not started, at once, with no callback and no `Destroyed`.
    void discard(Key actor);

    void start(Behaviour& behaviour);
    void stop(Behaviour& behaviour);
    /// For a world that is closing.
    void start_no_more() { starts_ = false; }

    [[nodiscard]] std::uint64_t living() const { return living_; }
    /// The serial number of the newest actor.
    [[nodiscard]] Key& last_serial() { return last_serial_; }

private:
    void furnish(Key actor, const Recipe& recipe);
    void mark_dead(std::uint32_t top);
    void bury(std::uint32_t slot, bool announce);
    void reap(Key top);
    void start_next();
    void settle_now();
    void fail(Behaviour& behaviour, std::string_view activity, std::string_view subject);

    Lane& lane_;
    meta::Progress progress_;
    std::uint32_t depth_ = 0;
    bool starts_ = true;
    std::uint64_t living_ = 0;
    Key last_serial_ = 0;

    std::vector<Key> unstarted_;
    std::size_t next_unstarted_ = 0;
    std::vector<Key> destroyed_;
    std::vector<Behaviour*> removed_;
    /// Scratch space that keeps its memory. `made_` is a stack, since a set-up may spawn.
    std::vector<std::uint32_t> reaped_;
    std::vector<Behaviour*> made_;
};

}  // namespace troupe::detail

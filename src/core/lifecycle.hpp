#pragma once

// Makes and unmakes a lane's actors and behaviours, and runs their callbacks. What a callback
// spawns, removes or destroys takes effect at once, but starts or stops only when the outermost
// callback has returned: that is settling.

#include "core/actor_store.hpp"

#include <string_view>
#include <vector>

namespace troupe::detail {

/// The callbacks that are under way. Lanes share one unless they run side by side.
struct Activity {
    meta::Progress progress;
    std::uint32_t depth = 0;
    /// What `Behaviour::sender` gives.
    Address sender;
};

class Lifecycle {
public:
    explicit Lifecycle(Lane& lane) : lane_{lane} {}

    [[nodiscard]] Activity& activity() const { return *activity_; }
    void share(Lifecycle& owner) { activity_ = &owner.own_; }

    /// Keeps anything from settling while it lasts.
    class Hold {
    public:
        explicit Hold(Lifecycle& lifecycle) : activity_{lifecycle.activity()} { ++activity_.depth; }
        Hold(const Hold&) = delete;
        Hold& operator=(const Hold&) = delete;
        ~Hold() { --activity_.depth; }

    private:
        Activity& activity_;
    };

    /// Sets the activity's sender while it lasts.
    class Sender {
    public:
        Sender(Lifecycle& lifecycle, Address sender)
            : activity_{lifecycle.activity()}, outer_{std::exchange(activity_.sender, sender)} {}
        Sender(const Sender&) = delete;
        Sender& operator=(const Sender&) = delete;
        ~Sender() { activity_.sender = outer_; }

    private:
        Activity& activity_;
        Address outer_;
    };

    void hold() { ++activity_->depth; }
    void let_go() { --activity_->depth; }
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

    /// In a catch block: what `run` does about an exception.
    void fail(Behaviour& behaviour, std::string_view activity, std::string_view subject);

    void update(const Type& type, float dt);

    void settle() {
        if (activity_->progress.unsettled && activity_->depth == 0) [[unlikely]] {
            settle_now();
        }
    }

    [[nodiscard]] bool has_work() const {
        return !removed_.empty() || !destroyed_.empty() || !unstarted_.empty();
    }

    /// The actor whose behaviour is running, if any.
    [[nodiscard]] Address current() const {
        const Behaviour* running = activity_->progress.current;
        return running == nullptr ? Address{} : address_of(running->actor());
    }

    /// None of these settles. `parent` may be `no_slot`.
    Key create(const Recipe& recipe, std::uint32_t parent, std::string_view name, Tags tags);
    Behaviour& create_subsystem(const Type& type, Key serial);
    /// `ahead` puts the owner of well-known properties before the listed behaviours.
    Behaviour& add(Key actor, const Type& type, bool ahead);
    /// Gives it the recipe's behaviours, which must include those that it has.
    void furnish(Key actor, const Recipe& recipe);
    void remove(Key actor, const Type& type);
    void destroy(Key actor);
    /// Frees a subtree that has not started, at once, with no callback and no `Destroyed`.
    void discard(Key actor);

    void start(Behaviour& behaviour);
    void stop(Behaviour& behaviour);
    /// The stages by which one actor's behaviours go, whether it dies or is put away.
    void withdraw(std::uint32_t slot, Life next);
    void stop_all(std::uint32_t slot);
    void strip(std::uint32_t slot);
    /// The way back for one that is away.
    void revive(std::uint32_t slot);
    /// Nothing starts in a world that is being emptied.
    void allow_starts(bool allowed) { starts_ = allowed; }

    [[nodiscard]] std::uint64_t living() const { return living_; }
    /// The serial number of the newest actor.
    [[nodiscard]] Key& last_serial() { return last_serial_; }
    /// How many serial numbers went to actors that a failed load took back.
    [[nodiscard]] Key& discarded() { return discarded_; }

private:
    void mark_dead(std::uint32_t top);
    void bury(std::uint32_t slot, bool announce);
    /// Whether starting that actor would go on with an endless chain of spawns.
    bool runs_away(Key actor);
    void reap(Key top);
    void start_next();
    void settle_now();
    void settle_own();

    Lane& lane_;
    Activity own_;
    Activity* activity_ = &own_;
    bool starts_ = true;
    std::uint64_t living_ = 0;
    Key last_serial_ = 0;
    Key discarded_ = 0;

    /// The actors that one settling starts, each generation spawned by the one before.
    struct Chain {
        std::uint32_t generation = 0;
        /// The serial numbers at which the present generation ends, and at which it is cut.
        Key end = 0;
        Key ceiling = 0;
        std::uint64_t limit = 0;
        bool cut = false;
    };
    Chain chain_;

    std::vector<Key> unstarted_;
    std::size_t next_unstarted_ = 0;
    std::vector<Key> destroyed_;
    std::vector<Behaviour*> removed_;
    /// Scratch space that keeps its memory. `made_` is a stack, since a set-up may spawn.
    std::vector<std::uint32_t> reaped_;
    std::vector<Behaviour*> made_;
};

}  // namespace troupe::detail

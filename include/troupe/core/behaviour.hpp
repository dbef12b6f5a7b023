#pragma once

// A behaviour is one thing that an actor does.
//
//     class Regenerate : public troupe::Behaviour {
//     public:
//         float rate = 1;
//
//         static void describe(troupe::BehaviourType<Regenerate>& type) {
//             type.name("Regenerate").needs<Health>().property("rate", &Regenerate::rate);
//         }
//
//         void update(float dt) override { actor().get<Health>()->current += rate * dt; }
//     };
//
// Callbacks run on the thread that has the actor's lane, one at a time, so they need no locks.
// One that throws disables its behaviour and is logged.

#include <troupe/core/actor.hpp>
#include <troupe/core/any_message.hpp>
#include <troupe/core/detail/methods.hpp>

#include <cstdint>
#include <string_view>
#include <typeinfo>

namespace troupe {

namespace detail {
enum class Stage : std::uint8_t { waiting, starting, started, stopped };
}

class Behaviour {
public:
    /// While false it gets no updates and no messages. It still starts and stops.
    bool enabled = true;

    Behaviour() = default;
    Behaviour(const Behaviour&) = delete;
    Behaviour& operator=(const Behaviour&) = delete;
    virtual ~Behaviour() = default;

    /// Once, after its fields are set and what it needs has started. Parents start first.
    virtual void start() {}
    /// Every step from the one after it was made, in its type's phase.
    virtual void update(float /*dt*/) {}
    /// Once, if it started, before what it needs stops. Children stop first.
    virtual void stop() {}

    /// Null in the constructor.
    [[nodiscard]] Actor actor() const noexcept { return actor_; }
    [[nodiscard]] World& world() const;
    /// Inside a handler, the actor that sent the message; null if it came from outside.
    [[nodiscard]] Actor sender() const;

    /// It came from a save, with its fields, timers and listeners as they were. So `start` should
    /// rebuild what `describe` leaves out, and not do again what it did the first time.
    [[nodiscard]] bool restored() const noexcept { return restored_; }
    /// Its actor is in a region that is loading or unloading. It gets no updates, and its messages
    /// and timers wait. A subsystem that acts for it should hold it still too.
    [[nodiscard]] bool dormant() const noexcept { return live_ && !updates_; }

    /// Queues to `Method` each message of its type that reaches `other`. `describe` must declare
    /// the method, with `handles` or `listens`. It ends when either side dies.
    template <auto Method>
    Ticket listen(Actor other) {
        return add_listener(other, detail::method_key<Method>(), {});
    }

    /// The same for a method that takes `const AnyMessage&`, with the message's type by name.
    template <auto Method>
    Ticket listen(Actor other, std::string_view message) {
        return add_listener(other, detail::method_key<Method>(), message);
    }

private:
    friend detail::Access;
    template <class T>
    friend struct detail::UpdateLoop;

    Ticket add_listener(Actor other, const char* method, std::string_view message);

    /// It is live, and its actor is not dormant.
    bool updates_ = false;
    /// False once it is destroyed or removed.
    bool live_ = false;
    detail::Stage stage_ = detail::Stage::waiting;
    bool restored_ = false;
    /// The value of `enabled` that `ext::on_enabled` last reported.
    bool was_enabled_ = true;
    std::uint16_t type_ = 0;
    Actor actor_;
};

}  // namespace troupe

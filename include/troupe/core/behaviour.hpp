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
// Callbacks run one at a time, on the thread that is running the actor's lane, so they need no
// locks. If a callback throws, the exception is logged and the behaviour is disabled.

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

class TROUPE_API Behaviour {
public:
    /// A disabled behaviour gets no updates and no messages, but still starts and stops.
    bool enabled = true;

    Behaviour() = default;
    Behaviour(const Behaviour&) = delete;
    Behaviour& operator=(const Behaviour&) = delete;
    virtual ~Behaviour() = default;

    /// Runs once, after the fields are set and the behaviour's needs have started. Parents start
    /// first.
    virtual void start() {}
    /// Runs in the type's phase of every step after the one in which the behaviour was made.
    virtual void update(float /*dt*/) {}
    /// Runs once if the behaviour started, before its needs stop. Children stop first.
    virtual void stop() {}

    /// Null in the constructor.
    [[nodiscard]] Actor actor() const noexcept { return actor_; }
    [[nodiscard]] World& world() const;
    /// Inside a handler, the actor that sent the message; null if it came from outside.
    [[nodiscard]] Actor sender() const;

    /// Whether the behaviour came from a save, with its fields, timers and listeners restored. If
    /// so, `start` should rebuild what `describe` leaves out, and not repeat its first-time work.
    [[nodiscard]] bool restored() const noexcept { return restored_; }
    /// Whether the actor is in a region that is loading or unloading. A dormant behaviour gets no
    /// updates, and its messages and timers wait. A subsystem that acts for it should freeze it
    /// too.
    [[nodiscard]] bool dormant() const noexcept { return live_ && !updates_; }

    /// Queues a call of `Method` for each message of the method's type that reaches `other`.
    /// `describe` must declare the method with `handles` or `listens`. Listening ends when either
    /// side dies.
    template <auto Method>
    Ticket listen(Actor other) {
        return add_listener(other, detail::method_key<Method>(), {});
    }

    /// The form for a method that takes `const AnyMessage&`. `message` names the type to listen
    /// for.
    template <auto Method>
    Ticket listen(Actor other, std::string_view message) {
        return add_listener(other, detail::method_key<Method>(), message);
    }

private:
    friend detail::Access;
    template <class T>
    friend struct detail::UpdateLoop;

    Ticket add_listener(Actor other, const char* method, std::string_view message);

    /// True while the behaviour is live and its actor is not dormant.
    bool updates_ = false;
    /// False once the behaviour is destroyed or removed.
    bool live_ = false;
    detail::Stage stage_ = detail::Stage::waiting;
    bool restored_ = false;
    /// The value of `enabled` that `ext::on_enabled` last reported.
    bool was_enabled_ = true;
    std::uint16_t type_ = 0;
    Actor actor_;
};

}  // namespace troupe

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

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>
#include <typeinfo>

namespace troupe {

namespace detail {

enum class Stage : std::uint8_t { waiting, starting, started, stopped };

/// A behaviour's slot and flags. The slot is in the lowest bits.
class BehaviourBits {
public:
    enum Flag : std::uint32_t {
        /// Cleared once the behaviour is destroyed or removed.
        live = 1U << slot_bits,
        restored = live << 1U,
        /// `ext::on_enabled` last reported that the behaviour is disabled.
        was_disabled = live << 2U,
    };

    BehaviourBits() = default;
    explicit BehaviourBits(std::uint32_t slot, Stage stage = Stage::waiting)
        : bits_{slot | live | static_cast<std::uint32_t>(stage) << stage_shift} {}

    [[nodiscard]] std::uint32_t slot() const { return slot_of(bits_); }
    [[nodiscard]] bool is(Flag flag) const { return (bits_ & flag) != 0; }
    void set(Flag flag, bool on) { bits_ = on ? bits_ | flag : bits_ & ~flag; }
    [[nodiscard]] Stage stage() const { return static_cast<Stage>(bits_ >> stage_shift); }
    void set_stage(Stage stage) {
        bits_ = (bits_ & ((1U << stage_shift) - 1)) | static_cast<std::uint32_t>(stage)
                                                          << stage_shift;
    }

private:
    static constexpr unsigned stage_shift = 30;

    std::uint32_t bits_ = 0;
};

}  // namespace detail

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

    /// Null in the constructor. Any thread may call `actor` and `world`, as for `World::post`.
    [[nodiscard]] Actor actor() const noexcept {
        if (offset_ == 0) [[unlikely]] {
            return {};
        }
        const detail::ChunkHeader& header = chunk();
        const detail::Record* records =
            detail::load_shared(header.directory->records, std::memory_order_acquire);
        const std::uint32_t slot = bits_.slot();
        const detail::Key key = records[slot].shared_key(slot);
        // A `get` that follows can then look up the slot without waiting for the key.
        TROUPE_ASSUME(detail::slot_of(key) == slot);
        return {*header.anchor, key};
    }
    [[nodiscard]] World& world() const {
        if (offset_ == 0) [[unlikely]] {
            refuse_in_constructor();
        }
        return *chunk().world;
    }
    /// Inside a handler, the actor that sent the message; null if it came from outside.
    [[nodiscard]] Actor sender() const;

    /// Whether the behaviour came from a save, with its fields, timers and listeners restored. If
    /// so, `start` should rebuild what `describe` leaves out, and not repeat its first-time work.
    [[nodiscard]] bool restored() const noexcept {
        return bits_.is(detail::BehaviourBits::restored);
    }
    /// Whether the actor is in a region that is loading or unloading. A dormant behaviour gets no
    /// updates, and its messages and timers wait. A subsystem that acts for it should freeze it
    /// too.
    [[nodiscard]] bool dormant() const noexcept {
        return bits_.is(detail::BehaviourBits::live) && !updates_;
    }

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

    /// Tests `enabled` and `updates_`, which lie side by side, with one load.
    [[nodiscard]] bool is_due() const {
        return std::bit_cast<std::uint16_t>(std::array{enabled, updates_}) == 0x0101U;
    }
    [[noreturn]] static void refuse_in_constructor();
    [[nodiscard]] const detail::ChunkHeader& chunk() const {
        return *reinterpret_cast<const detail::ChunkHeader*>(
            reinterpret_cast<const std::byte*>(this) - (offset_ * detail::word_bytes));
    }

    /// True while the behaviour is live and its actor is not dormant.
    bool updates_ = false;
    /// The distance in words from the start of the behaviour's chunk. It is 0 in the constructor.
    std::uint16_t offset_ = 0;
    detail::BehaviourBits bits_;
};

}  // namespace troupe

#pragma once

// An actor is a named place in a tree that holds behaviours and receives messages.
//
//     troupe::Actor gun = world.spawn<Weapon>({.name = "gun", .parent = player});
//     gun.get<Weapon>()->damage = 20;
//     gun.set("position", glm::vec3{0, 1, 0});
//     gun.send(Fire{});

#include <troupe/core/description.hpp>
#include <troupe/core/detail/mailbox.hpp>
#include <troupe/core/ticket.hpp>

#include <compare>
#include <cstdint>
#include <new>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace troupe {

/// Which actors a sent message reaches. The route is resolved when the message is delivered.
enum class Route : std::uint8_t {
    self,  ///< That actor.
    up,    ///< The nearest actor, from that one upward, with a handler or a matching wire.
    down,  ///< The actor's whole subtree, parents first.
};

/// A small handle that never dangles and never refers to a different actor, even after its world is
/// gone. With a null or dead handle, reads return an empty result, messages are dropped, and
/// changes throw `Error`. Use handles in callbacks, or between steps on the stepping thread.
///
/// For an actor in another lane, a behaviour reads what the last exchange published. The behaviour
/// can send to that actor, listen to it and destroy it, but `get`, `call` and every other change
/// throw `Error`.
class TROUPE_API Actor {
public:
    Actor() = default;

    [[nodiscard]] bool alive() const;
    explicit operator bool() const { return alive(); }
    /// Whether the actor's region has unloaded it. An actor that is away is not alive, but its
    /// handle works again when it returns. Messages to it wait until then, and `destroy` still
    /// works.
    [[nodiscard]] bool away() const;

    /// Unique in its world, and the same in every replay and after a save. Zero for null.
    [[nodiscard]] std::uint64_t id() const;
    /// The number of its lane. The main lane is 0.
    [[nodiscard]] unsigned lane() const;

    [[nodiscard]] std::string name() const;
    /// If a sibling has the name, the actor's id is added to it: "enemy#12".
    void set_name(std::string_view name) const;
    [[nodiscard]] std::string path() const;
    [[nodiscard]] Actor parent() const {
        if (!detail::is_open(anchor_) ||
            !anchor_->directory->records[detail::slot_of(key_)].is_active(key_)) [[unlikely]] {
            return look_up_parent(anchor_, key_);
        }
        const detail::Directory& lane = *anchor_->directory;
        const std::uint32_t above = lane.tree[detail::slot_of(key_)].parent;
        return above == detail::no_slot ? Actor{} : Actor{anchor_, lane.records[above].key(above)};
    }
    [[nodiscard]] std::vector<Actor> children() const;
    /// Follows a path such as "/player/gun", "../barrel", "." or "@subsystem". Returns null if no
    /// actor is there.
    [[nodiscard]] Actor find(std::string_view path) const;

    /// A null parent makes the actor a root. With `keep_world`, the actor stays where it is in the
    /// world. An actor that was numbered because of a name clash gets its plain name back if that
    /// name is free. The parent must not be the actor itself, a descendant, dead or in another
    /// lane.
    void set_parent(Actor parent, bool keep_world = false) const;

    [[nodiscard]] bool has_tag(std::string_view tag) const;
    /// In alphabetical order.
    [[nodiscard]] std::vector<std::string> tags() const;
    void add_tag(std::string_view tag) const;
    void remove_tag(std::string_view tag) const;

    /// The actor's behaviour of type `T`, or of a type that extends `T`; null if there is none. The
    /// pointer is valid until that behaviour has stopped.
    template <class T>
    [[nodiscard, TROUPE_ALWAYS_INLINE]] T* get() const {
        using Type = std::remove_cv_t<T>;
        Behaviour* found = nullptr;
        if (!detail::try_get(anchor_, key_, detail::known_id<Type>.load(std::memory_order_relaxed),
                             found)) [[unlikely]] {
            found = look_up<Type>(anchor_, key_);
        }
        return static_cast<T*>(found);
    }

    /// Whether `get` would find a behaviour. Unlike `get`, this works across lanes.
    template <class T>
    [[nodiscard]] bool has() const {
        return holds(detail::behaviour_description<std::remove_cv_t<T>>());
    }

    /// A copy of a member that `describe` lists as a field; empty if the behaviour is absent. This
    /// works across lanes if the field is `published`.
    template <class T, class F>
    [[nodiscard]] std::optional<F> peek(F T::* member) const {
        const void* found = field(detail::behaviour_description<T>(), &member, sizeof member);
        return found == nullptr ? std::nullopt : std::optional<F>{*static_cast<const F*>(found)};
    }

    /// Adds the behaviour and its needs, unless the actor already has it. The behaviour starts at
    /// the same point as a spawned actor would.
    template <class T>
    T& add() const {
        return static_cast<T&>(attach(detail::behaviour_description<T>()));
    }

    /// Refused while another behaviour needs `T`. Does nothing if the actor has no `T`.
    template <class T>
    void remove() const {
        detach(detail::behaviour_description<T>());
    }

    /// `has`, `add` and `remove` by name, for a type from a module that the caller does not link.
    /// If the world has no such type, the actor does not have it either, and `add` throws `Error`.
    [[nodiscard]] bool has(std::string_view type) const;
    void add(std::string_view type) const;
    void remove(std::string_view type) const;

    /// Writes a property, such as "Health.max", or a part of one, such as "position.y". Writing a
    /// well-known property adds the behaviour that owns it. The value is checked like a value in a
    /// file.
    void set(std::string_view property, const Value& value) const;
    /// Reads a property or state by name. For another lane's actor, the field must be `published`.
    [[nodiscard]] Value value(std::string_view property) const;

    /// Makes the subtree dead at once. `stop` runs when the outermost callback returns.
    /// Another lane's actor dies at the next exchange.
    void destroy() const;

    /// Queues a message. Messages arrive in order, within the phase in which they were sent.
    template <class M>
    [[TROUPE_ALWAYS_INLINE]] void send(M message, Route route = Route::self) const {
        if constexpr (std::is_nothrow_move_constructible_v<M>) {
            void* place =
                detail::try_enqueue<M>(anchor_, key_, static_cast<detail::EntryKind>(route));
            if (place == nullptr) [[unlikely]] {
                place = reserve_for<M>(anchor_, key_, route);
            }
            if (place != nullptr) {
                new (place) M(std::move(message));
            }
        } else {
            enqueue(detail::message_description<M>(), &message, route);
        }
    }
    void send(AnyMessage message, Route route = Route::self) const;

    /// Delivers a message after that much simulation time, and never in this step.
    template <class M>
    Ticket send_after(double seconds, M message) const {
        return schedule(seconds, detail::message_description<M>(), &message);
    }

    /// Delivers a message now, and returns whether a handler ran or a wire matched. A handler that
    /// takes `M&` can write an answer into the message.
    template <class M>
    bool call(M&& message) const {
        using Message = std::remove_cvref_t<M>;
        if constexpr (std::is_const_v<std::remove_reference_t<M>>) {
            return call(Message{message});
        } else {
            return deliver(detail::message_description<Message>(), &message);
        }
    }

    friend bool operator==(const Actor& a, const Actor& b) noexcept {
        return a.anchor_ == b.anchor_ && detail::serial_of(a.key_) == detail::serial_of(b.key_);
    }
    /// Orders by id, so that a sorted container of actors is the same in every run. A handle from
    /// before a save was loaded sorts before the new actor with that id.
    friend std::weak_ordering operator<=>(const Actor& a, const Actor& b) {
        return std::pair{a.id(), a.age()} <=> std::pair{b.id(), b.age()};
    }

private:
    friend detail::Access;
    friend Behaviour;

    Actor(detail::Anchor* anchor, detail::Key key) : anchor_{anchor}, key_{key} {}

    // The slow paths take the handle in parts, so that the fast paths can keep it in registers.
    template <class T>
    [[TROUPE_NEVER_INLINE]] static Behaviour* look_up(detail::Anchor* anchor, detail::Key key) {
        return Actor{anchor, key}.behaviour(
            detail::noting_id<T>(detail::behaviour_description<T>()));
    }
    static Actor look_up_parent(detail::Anchor* anchor, detail::Key key);
    template <class M>
    [[TROUPE_NEVER_INLINE]] static void* reserve_for(detail::Anchor* anchor, detail::Key key,
                                                     Route route) {
        return Actor{anchor, key}.reserve(detail::noting_id<M>(detail::message_description<M>()),
                                          route);
    }

    [[nodiscard]] Behaviour* behaviour(const meta::BehaviourDescription& type) const;
    [[nodiscard]] bool holds(const meta::BehaviourDescription& type) const;
    [[nodiscard]] const void* field(const meta::BehaviourDescription& type, const void* member,
                                    std::size_t size) const;
    [[nodiscard]] Behaviour& attach(const meta::BehaviourDescription& type) const;
    void detach(const meta::BehaviourDescription& type) const;
    [[nodiscard]] std::uint32_t age() const { return anchor_ == nullptr ? 0 : anchor_->age; }
    /// Returns the address at which to construct the message, or null to drop the message. The
    /// construction must not throw.
    [[nodiscard]] void* reserve(const meta::MessageDescription& type, Route route) const;
    void enqueue(const meta::MessageDescription& type, void* message, Route route) const;
    Ticket schedule(double seconds, const meta::MessageDescription& type, void* message) const;
    bool deliver(const meta::MessageDescription& type, void* message) const;

    detail::Anchor* anchor_ = nullptr;
    detail::Key key_ = 0;
};

}  // namespace troupe

template <>
struct std::hash<troupe::Actor> {
    std::size_t operator()(const troupe::Actor& actor) const { return actor.id(); }
};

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

/// Whom a sent message reaches. It is worked out when the message is delivered.
enum class Route : std::uint8_t {
    self,  ///< That actor.
    up,    ///< The nearest actor, itself first, with a handler or a matching wire.
    down,  ///< Its whole subtree, parents first.
};

/// A small handle that never dangles and never comes to mean another actor, even after its world
/// is gone. Reading from a null or dead one gives an empty answer, messages to it are dropped, and
/// changing it throws `Error`. Use it from callbacks, or between steps on the stepping thread.
///
/// Of another lane's actor, a behaviour reads what the last exchange published. It can send to it,
/// listen to it and destroy it; `get`, `call` and every other change throw `Error`.
class Actor {
public:
    Actor() = default;

    [[nodiscard]] bool alive() const;
    explicit operator bool() const { return alive(); }
    /// Its region has unloaded it. It is not alive meanwhile, but this handle works again when it
    /// returns. Messages to it wait until then, and `destroy` works.
    [[nodiscard]] bool away() const;

    /// Unique in its world, and the same in every replay and after a save. Zero for null.
    [[nodiscard]] std::uint64_t id() const;
    /// The number of its lane. The main lane is 0.
    [[nodiscard]] unsigned lane() const;

    [[nodiscard]] std::string name() const;
    /// If a sibling has the name, the actor's id is added to it: "enemy#12".
    void set_name(std::string_view name) const;
    [[nodiscard]] std::string path() const;
    [[nodiscard]] Actor parent() const;
    [[nodiscard]] std::vector<Actor> children() const;
    /// Follows "/player/gun", "../barrel", "." or "@subsystem". Null if nothing is there.
    [[nodiscard]] Actor find(std::string_view path) const;

    /// An actor that was numbered for a sibling's sake takes its own name again if that is free.
    /// A null parent makes it a root. With `keep_world` it stays where it is in the world.
    /// Refused under itself, its descendants, a dead actor or another lane's.
    void set_parent(Actor parent, bool keep_world = false) const;

    [[nodiscard]] bool has_tag(std::string_view tag) const;
    /// In alphabetical order.
    [[nodiscard]] std::vector<std::string> tags() const;
    void add_tag(std::string_view tag) const;
    void remove_tag(std::string_view tag) const;

    /// Its behaviour of that type, or of one that extends it; null if absent. The pointer is good
    /// until that behaviour has stopped.
    template <class T>
    [[nodiscard]] T* get() const {
        return static_cast<T*>(behaviour(detail::behaviour_description<std::remove_cv_t<T>>()));
    }

    /// Whether `get` would find one. It works across lanes.
    template <class T>
    [[nodiscard]] bool has() const {
        return holds(detail::behaviour_description<std::remove_cv_t<T>>());
    }

    /// A copy of a member that `describe` lists as a field; empty if the behaviour is absent.
    /// It works across lanes for a `published` one.
    template <class T, class F>
    [[nodiscard]] std::optional<F> peek(F T::* member) const {
        const void* found = field(detail::behaviour_description<T>(), &member, sizeof member);
        return found == nullptr ? std::nullopt : std::optional<F>{*static_cast<const F*>(found)};
    }

    /// Adds the behaviour and what it needs, unless it is there. It starts like a spawned actor.
    template <class T>
    T& add() const {
        return static_cast<T&>(attach(detail::behaviour_description<T>()));
    }

    /// Refused while another behaviour needs it. Does nothing if it is absent.
    template <class T>
    void remove() const {
        detach(detail::behaviour_description<T>());
    }

    /// The same three by a type's name, for one from a module that the caller does not link. An
    /// actor never has a type that the world lacks, and adding one throws `Error`.
    [[nodiscard]] bool has(std::string_view type) const;
    void add(std::string_view type) const;
    void remove(std::string_view type) const;

    /// Writes a well-known property ("position"), adding its owner, or any other ("Health.max").
    /// The value is checked as a file's is.
    void set(std::string_view property, const Value& value) const;
    /// Reads a property or state by name. Of another lane's actor, only a `published` one.
    [[nodiscard]] Value value(std::string_view property) const;

    /// Makes the subtree dead at once. `stop` runs when the outermost callback returns.
    /// Another lane's actor dies at the next exchange.
    void destroy() const;

    /// Queues a message. It arrives in order, within the phase that sent it.
    template <class M>
    void send(M message, Route route = Route::self) const {
        const meta::MessageDescription& type = detail::message_description<M>();
        if constexpr (std::is_nothrow_move_constructible_v<M>) {
            void* place = detail::try_enqueue<M>(anchor_, key_,
                                                 static_cast<detail::EntryKind>(route), type.id);
            place = place != nullptr ? place : reserve(type, route);
            if (place != nullptr) {
                new (place) M(std::move(message));
            }
        } else {
            enqueue(type, &message, route);
        }
    }
    void send(AnyMessage message, Route route = Route::self) const;

    /// Delivers a message after that much simulation time, and never in this step.
    template <class M>
    Ticket send_after(double seconds, M message) const {
        return schedule(seconds, detail::message_description<M>(), &message);
    }

    /// Delivers a message now, and says whether a handler ran or a wire matched. A handler that
    /// takes `M&` can write an answer into it.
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
    /// By id, so that a sorted container of actors is the same in every run. A handle from before a
    /// save was loaded comes before the new actor of that id.
    friend std::weak_ordering operator<=>(const Actor& a, const Actor& b) {
        return std::pair{a.id(), a.age()} <=> std::pair{b.id(), b.age()};
    }

private:
    friend detail::Access;

    [[nodiscard]] Behaviour* behaviour(const meta::BehaviourDescription& type) const;
    [[nodiscard]] bool holds(const meta::BehaviourDescription& type) const;
    [[nodiscard]] const void* field(const meta::BehaviourDescription& type, const void* member,
                                    std::size_t size) const;
    [[nodiscard]] Behaviour& attach(const meta::BehaviourDescription& type) const;
    void detach(const meta::BehaviourDescription& type) const;
    [[nodiscard]] std::uint32_t age() const { return anchor_ == nullptr ? 0 : anchor_->age; }
    /// Gives where to construct the message, which must not fail; or null to drop it.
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

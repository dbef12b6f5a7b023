#pragma once

#include <troupe/core/probe.hpp>
#include <troupe/core/world.hpp>

#include <memory>

namespace troupe::detail {

/// Gives Troupe's parts access to the private members of the public types.
struct Access {
    template <class Handle>
    static Handle handle(Anchor* anchor, Key key) {
        Handle made;
        made.anchor_ = anchor;
        made.key_ = key;
        return made;
    }
    static Anchor* anchor(const auto& handle) { return handle.anchor_; }
    static Key key(const auto& handle) { return handle.key_; }

    static std::ptrdiff_t slot_offset() {
        const Behaviour any;
        return reinterpret_cast<const std::byte*>(&any.bits_) -
               reinterpret_cast<const std::byte*>(&any);
    }

    static core::Engine& engine(const World& world) { return *world.engine_; }
    static core::RegistryData& data(const Registry& registry) { return *registry.data_; }
    static auto& source(auto&& prefab) { return prefab.source_; }
    static auto& state(auto& random_or_dispatcher) { return random_or_dispatcher.state_; }

    static auto& bits(auto& behaviour) { return behaviour.bits_; }
    static auto& offset(auto& behaviour) { return behaviour.offset_; }
    static auto& updates(auto& behaviour) { return behaviour.updates_; }
    static const ChunkHeader& chunk(const Behaviour& behaviour) { return behaviour.chunk(); }
    static std::uint16_t type(const Behaviour& behaviour) { return behaviour.chunk().type; }
    static bool live(const Behaviour& behaviour) { return behaviour.bits_.is(BehaviourBits::live); }
    /// The behaviour is destroyed or removed, but has not stopped yet.
    static void retire(Behaviour& behaviour) {
        behaviour.bits_.set(BehaviourBits::live, false);
        behaviour.updates_ = false;
    }

    // The functions behind the templates of the public classes.
    static Behaviour* get(const Actor& actor, const auto& type) { return actor.behaviour(type); }
    static Behaviour& add(const Actor& actor, const auto& type) { return actor.attach(type); }
    static void remove(const Actor& actor, const auto& type) { actor.detach(type); }
    static bool call(const Actor& actor, const auto& type, void* message) {
        return actor.deliver(type, message);
    }
    static Ticket schedule(const Actor& actor, double seconds, const auto& type, void* message) {
        return actor.schedule(seconds, type, message);
    }
    static Ticket listen(Behaviour& listener, Actor other, const char* method,
                         std::string_view message) {
        return listener.add_listener(other, method, message);
    }
    static void broadcast(World& world, const auto& type, const void* message,
                          std::optional<std::string_view> tag) {
        world.send_to_all(type, message, tag);
    }
    static Behaviour& subsystem(World& world, const auto& type) { return world.subsystem_of(type); }
};

}  // namespace troupe::detail

namespace troupe::core {

// What the inline code of the public headers shares with the core.
using detail::Access;
using detail::Address;
using detail::Anchor;
using detail::BehaviourBits;
using detail::BehaviourRef;
using detail::EntryKind;
using detail::Envelope;
using detail::field_type;
using detail::Key;
using detail::Life;
using detail::Mailbox;
using detail::message_description;
using detail::no_slot;
using detail::Record;
using detail::serial_of;
using detail::slot_bits;
using detail::slot_of;
using detail::Stage;
using detail::Tap;
using detail::TreeLinks;
using detail::word_bytes;
using ext::Cause;

inline std::uint32_t slot_of(const Actor& actor) {
    return slot_of(Access::key(actor));
}

inline Address address_of(const auto& handle) {
    const Anchor* anchor = Access::anchor(handle);
    return {Access::key(handle), anchor == nullptr ? 0 : anchor->number};
}

}  // namespace troupe::core

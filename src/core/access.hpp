#pragma once

#include <troupe/core/probe.hpp>
#include <troupe/core/world.hpp>

#include <memory>

namespace troupe::detail {

inline constexpr std::uint32_t no_slot = ~0U;

constexpr std::uint32_t slot_of(Key key) {
    return static_cast<std::uint32_t>(key & ((Key{1} << slot_bits) - 1));
}

/// The parts' way into the private members of the public types.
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

    static std::ptrdiff_t key_offset() {
        const Behaviour any;
        return reinterpret_cast<const std::byte*>(&any.actor_.key_) -
               reinterpret_cast<const std::byte*>(&any);
    }

    static Engine& engine(const World& world) { return *world.engine_; }
    static RegistryData& data(const Registry& registry) { return *registry.data_; }
    static auto& source(auto&& prefab) { return prefab.source_; }
    static auto& state(auto& random_or_dispatcher) { return random_or_dispatcher.state_; }

    static auto& actor(Behaviour& behaviour) { return behaviour.actor_; }
    static auto& live(auto& behaviour) { return behaviour.live_; }
    static auto& updates(auto& behaviour) { return behaviour.updates_; }
    static auto& stage(auto& behaviour) { return behaviour.stage_; }
    static auto& restored(auto& behaviour) { return behaviour.restored_; }
    static auto& type(auto& behaviour) { return behaviour.type_; }
};

inline Address address_of(const auto& handle) {
    const Anchor* anchor = Access::anchor(handle);
    return {Access::key(handle), anchor == nullptr ? 0 : anchor->number};
}

}  // namespace troupe::detail

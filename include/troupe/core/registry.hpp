#pragma once

#include <troupe/core/describe.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// The behaviours, subsystems and messages that a world can use. A world keeps what it needs, so
/// the registry need not outlive it. The order in which types are added never matters.
class TROUPE_API Registry {
public:
    /// A new registry holds the messages that every actor understands.
    Registry();
    Registry(const Registry& other);
    Registry& operator=(const Registry& other);
    ~Registry();

    /// Adds types with their needs and their messages. Adding a type twice is harmless. Throws
    /// `Error` for a cycle of needs, or for a name that is taken by a type that is not stock.
    template <class... T>
    Registry& add() {
        (add_type<T>(), ...);
        return *this;
    }
    Registry& add(const meta::BehaviourDescription& type);
    Registry& add(const meta::MessageDescription& type);

    /// Makes `A` need `B`, after its own needs. Refused once a world has been made.
    template <class A, class B>
    Registry& require() {
        add_need(detail::behaviour_description<A>(), detail::behaviour_description<B>);
        return *this;
    }

    /// The names of what a behaviour needs.
    struct Needs {
        /// The direct needs, in the order in which the behaviour lists them.
        std::vector<std::string> direct;
        /// The direct and indirect needs, in start order.
        std::vector<std::string> all;
    };

    template <class T>
    [[nodiscard]] Needs needs() const {
        return needs(detail::behaviour_description<T>());
    }
    [[nodiscard]] Needs needs(const meta::BehaviourDescription& type) const;

    /// Behaviours and subsystems, sorted by name.
    [[nodiscard]] std::vector<const meta::BehaviourDescription*> behaviours() const;
    [[nodiscard]] std::vector<const meta::MessageDescription*> messages() const;

private:
    friend detail::Access;

    template <class T>
    void add_type() {
        if constexpr (std::is_base_of_v<Behaviour, T>) {
            add(detail::behaviour_description<T>());
        } else {
            add(detail::message_description<T>());
        }
    }
    void add_need(const meta::BehaviourDescription& type, meta::BehaviourReference need);

    std::unique_ptr<core::RegistryData> data_;
};

}  // namespace troupe

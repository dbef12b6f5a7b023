#pragma once

#include "core/sharing.hpp"

namespace troupe::net {

class Session;

/// Tells the core which of a client's messages are the host's doing.
class Causes final : public detail::SharingHooks {
public:
    explicit Causes(Session& session);
    Causes(const Causes&) = delete;
    Causes& operator=(const Causes&) = delete;
    ~Causes();

    bool begin_step() override;
    [[nodiscard]] detail::Cause cause_of(Actor sender, Actor target,
                                         const meta::MessageDescription& type,
                                         const void* message) const override;
    [[nodiscard]] bool leaves_wire_to_host(Actor holder, const meta::MessageDescription& on,
                                           detail::Cause cause) const override;
    [[nodiscard]] bool leaves_binding_to_host(Actor holder,
                                              const meta::Field& field) const override;
    [[nodiscard]] bool is_replica(Actor actor) const override;

    /// `join` has been called, and its event comes in the next step.
    bool is_joining = false;

private:
    [[nodiscard]] bool replays_joining() const;
    [[nodiscard]] bool is_hosts_contact(Actor target, const meta::MessageDescription& type,
                                        const void* message) const;

    Session& session_;
    Actor physics_;
};

}  // namespace troupe::net

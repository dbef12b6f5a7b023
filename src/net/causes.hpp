#pragma once

#include <troupe/ext/sharing.hpp>

#include <mutex>
#include <set>

namespace troupe::net {

class Session;

/// Tells the core which of the messages on a client were caused by the host.
class Causes final : public ext::SharingPolicy {
public:
    explicit Causes(Session& session);
    Causes(const Causes&) = delete;
    Causes& operator=(const Causes&) = delete;
    ~Causes();

    bool begin_step() override;
    [[nodiscard]] ext::Cause cause_of(Actor sender, Actor target,
                                      const meta::MessageDescription& type,
                                      const void* message) const override;
    void note_handled(Actor actor, ext::Cause cause) override;
    [[nodiscard]] bool leaves_wire_to_host(Actor holder, const meta::MessageDescription& on,
                                           bool everywhere, ext::Cause cause) const override;
    [[nodiscard]] bool leaves_binding_to_host(Actor holder,
                                              const meta::Field& field) const override;
    [[nodiscard]] bool leaves_loading_to_host() const override;
    [[nodiscard]] std::vector<Actor> stand_ins(Actor region, Actor target) const override;
    [[nodiscard]] bool is_replicated(Actor actor) const override;
    [[nodiscard]] bool runs_elsewhere(const Behaviour& behaviour) const override;
    [[nodiscard]] bool is_replica(Actor actor) const override;
    [[nodiscard]] ext::Arrival arrival() const override { return arrival_; }

    /// Exists while a client writes a field that the host has sent.
    class Arriving {
    public:
        Arriving(Causes& causes, ext::Arrival how) : causes_{causes} { causes_.arrival_ = how; }
        Arriving(const Arriving&) = delete;
        Arriving& operator=(const Arriving&) = delete;
        ~Arriving() { causes_.arrival_ = ext::Arrival::local; }

    private:
        Causes& causes_;
    };

    /// `join` has been called, and its event arrives in the next step.
    bool is_joining = false;

private:
    [[nodiscard]] bool replays_joining() const;
    [[nodiscard]] bool is_hosts_contact(Actor target, const meta::MessageDescription& type,
                                        const void* message) const;
    [[nodiscard]] bool follows_host(Actor sender, const meta::MessageDescription& type,
                                    const void* message) const;

    Session& session_;
    ext::Arrival arrival_ = ext::Arrival::local;

    mutable std::mutex mutex_;
    /// The actors that are not replicated, and whose latest message was caused by the host.
    std::set<Actor> host_driven_;
};

}  // namespace troupe::net

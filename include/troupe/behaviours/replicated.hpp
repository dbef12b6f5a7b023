#pragma once

#include <troupe/core/describe.hpp>

#include <string>
#include <vector>

namespace troupe {

namespace net {
class ReplicaTable;
}
struct Action;
struct Grabbed;
struct Released;

/// Makes the host send the actor to the clients: its existence, name, tags, parent and pose, its
/// behaviours, their properties, and their `replicated` state. Its logic runs only on the host, and
/// its controls only on its owner.
class TROUPE_API Replicated : public Behaviour {
public:
    /// Any client, and not only the owner, may send remote messages to the actor.
    bool open = false;
    /// Clients see the actor even from beyond `Net::radius`.
    bool always = false;

    static void describe(BehaviourType<Replicated>& type);

    /// The peer that moves the actor, because the actor is part of that peer's player or is held by
    /// that peer. Otherwise 0.
    [[nodiscard]] std::uint32_t owner() const { return owner_; }
    /// Whether this peer is the owner.
    [[nodiscard]] bool is_mine() const;

    void start() override;
    void stop() override;

private:
    friend net::ReplicaTable;

    void hear(Action& action, Next<Action> next);
    template <class Command>
    void obey(Command& command, Next<Command> next);
    void grabbed(const Grabbed& message);
    void released(const Released& message);
    void forward(const AnyMessage& message);

    /// The host's number for the actor. It is 0 on a client that has not received the number.
    std::uint32_t id_ = 0;
    std::uint32_t owner_ = 0;
    bool of_player_ = false;
    /// How a client gets its copy of the actor. The client spawns `prefab_`, or finds the actor at
    /// `origin_`, either under `top_` or in the scene. `top_` is the top of the prefab that the
    /// actor came with, or its region. With neither, the client makes the actor from its
    /// behaviours.
    std::string prefab_;
    Actor top_;
    std::string origin_;
    bool of_region_ = false;
    /// The behaviours that this behaviour has disabled, as "path:Type".
    std::vector<std::string> muted_;
    std::vector<Ticket> forwarding_;
    /// The name or the tags have changed since the host last sent them.
    bool relabelled_ = false;
};

}  // namespace troupe

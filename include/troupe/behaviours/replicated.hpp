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

/// Makes the host send the actor's existence, parent, pose, appearance and `replicated` fields to
/// the clients. The actor must be written in the scene, be the top of a spawned prefab, or be
/// inside a prefab whose top is also `Replicated`. Its logic runs only on the host, and its
/// controls only on its owner.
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
    /// `origin_`, either under the top of the prefab that it came with or in the scene.
    std::string prefab_;
    Actor top_;
    std::string origin_;
    /// The behaviours that this behaviour has disabled, as "path:Type".
    std::vector<std::string> muted_;
    std::vector<Ticket> forwarding_;
};

}  // namespace troupe

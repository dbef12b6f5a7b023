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

/// The host sends its actor's existence, parent, pose, looks and `replicated` fields to the
/// clients. The actor must be written in the scene, or be the top of a spawned prefab or inside one
/// whose top has this too. Its logic runs on the host alone, and its controls on its owner alone.
class Replicated : public Behaviour {
public:
    /// Any client may send it remote messages, and not only its owner.
    bool open = false;
    /// Clients see it from beyond `Net::radius` too.
    bool always = false;

    static void describe(BehaviourType<Replicated>& type);

    /// The peer that moves it: the one whose player it is part of, or that holds it; else 0.
    [[nodiscard]] std::uint32_t owner() const { return owner_; }
    /// Whether that is this peer.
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

    /// The host's number for it; 0 on a client that has not been told.
    std::uint32_t id_ = 0;
    std::uint32_t owner_ = 0;
    bool of_player_ = false;
    /// How a client makes or finds it: from this prefab, or at `origin_` under the top of the
    /// prefab that it came with, or at `origin_` in the scene.
    std::string prefab_;
    Actor top_;
    std::string origin_;
    /// The behaviours that it has disabled, as "path:Type".
    std::vector<std::string> muted_;
    std::vector<Ticket> forwarding_;
};

}  // namespace troupe

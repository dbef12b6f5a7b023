#pragma once

#include "session.hpp"

namespace troupe::net {

/// Checks a client's claims against the limits that the scene has set.
class Referee {
public:
    explicit Referee(Session& session) : session_{session} {}

    /// If the move is allowed, it is counted against the actor.
    [[nodiscard]] bool allows_move(Entry& entry, const Pose& to) const;
    /// Returns nothing if the peer may take the object.
    [[nodiscard]] std::optional<std::string> objection_to_grab(std::uint32_t peer,
                                                               const Entry& object) const;

private:
    /// The world position that an actor would have with that position under its parent.
    [[nodiscard]] glm::vec3 in_world(const Entry& entry, glm::vec3 position) const;

    Session& session_;
};

}  // namespace troupe::net

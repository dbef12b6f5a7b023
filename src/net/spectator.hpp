#pragma once

#include "session.hpp"

namespace troupe::net {

/// A spectator's camera. It is an actor of this peer's own, which flies or shows a player's view.
class Spectator {
public:
    explicit Spectator(Session& session) : session_{session} {}

    void step();
    [[nodiscard]] Actor camera() const { return camera_; }

private:
    void make_camera();
    void watch_next();

    Session& session_;
    Actor camera_;
    bool wanted_next_ = false;
};

}  // namespace troupe::net

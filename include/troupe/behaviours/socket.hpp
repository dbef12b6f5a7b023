#pragma once

#include <troupe/behaviours/grab_messages.hpp>

#include <string>

namespace troupe {

/// Seats one `Grabbable` that a hand lets go of near it, at its own position and rotation, and
/// carries it from then on. Disabled, it takes nothing, and keeps what it has.
class Socket : public Behaviour {
public:
    /// In metres, whatever its scale, to the object's origin.
    float radius = 0.1F;
    /// If given, it takes only actors with it.
    std::string tag{};
    /// No hand can take out what it has.
    bool locks = false;

    static void describe(BehaviourType<Socket>& type);

    /// Null while it is empty.
    [[nodiscard]] Actor seated() const { return seated_; }

    void start() override;
    void stop() override;

private:
    friend interaction::Grabbing;

    Actor seated_;
    bool occupied_ = false;
};

}  // namespace troupe

#pragma once

#include <troupe/behaviours/grab_messages.hpp>
#include <troupe/core/compiler.hpp>

#include <string>

namespace troupe {

/// Seats one `Grabbable` that a hand releases nearby. The object takes the socket's position and
/// rotation, and moves with the socket from then on. A disabled socket accepts nothing, but keeps
/// the object that it has.
class TROUPE_API Socket : public Behaviour {
public:
    /// The distance to the object's origin, in metres regardless of the socket's scale.
    float radius = 0.1F;
    /// If not empty, the socket accepts only actors with this tag.
    std::string tag{};
    /// No hand can take the seated object out.
    bool locks = false;

    static void describe(BehaviourType<Socket>& type);

    /// Null while the socket is empty.
    [[nodiscard]] Actor seated() const { return seated_; }

    void start() override;
    void stop() override;

private:
    friend interaction::Grabbing;

    Actor seated_;
    bool occupied_ = false;
};

}  // namespace troupe

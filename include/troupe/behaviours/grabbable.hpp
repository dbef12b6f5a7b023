#pragma once

#include <troupe/behaviours/grab_messages.hpp>
#include <troupe/ext/drawable.hpp>
#include <troupe/xr/messages.hpp>

namespace troupe {

namespace interaction {
/// The hand that holds the actor, or that holds an ancestor or a socket that carries it; else null.
/// Any lane may call this.
TROUPE_API Actor holder_of(Actor actor);
}  // namespace interaction

/// Lets a `Grabber` hold the actor, and a `Socket` seat it. The actor keeps its parent and its
/// scale. Its position and rotation are written as each phase begins, and it is drawn fixed to its
/// holder. A `Vibrate` that the actor receives is forwarded to the hand. A disabled `Grabbable`
/// cannot be held.
class TROUPE_API Grabbable : public Behaviour {
public:
    /// How far from its origin the actor can be grabbed, in metres regardless of its scale.
    float radius = 0.05F;

    static void describe(BehaviourType<Grabbable>& type);

    /// Null unless the actor is held or seated, respectively.
    [[nodiscard]] Actor grabber() const { return grabber_; }
    [[nodiscard]] Actor socket() const { return socket_; }

    void start() override;
    void stop() override;

private:
    friend interaction::Grabbing;
    friend Actor interaction::holder_of(Actor actor);

    enum class Place : std::uint8_t { loose, held, seated };

    void vibrate(const Vibrate& vibration);
    void follow_seat(Actor socket);
    void put(Place place, Actor anchor);
    [[nodiscard]] Actor anchor() const { return place_ == Place::held ? grabber_ : socket_; }

    Place place_ = Place::loose;
    Actor grabber_;
    Actor socket_;
    Hand hand_ = Hand::right;
    /// The actor's pose relative to the anchor, without the anchor's scale.
    glm::vec3 offset_{0};
    glm::quat turn_{1, 0, 0, 0};
    ext::Drawable latch_;
};

}  // namespace troupe

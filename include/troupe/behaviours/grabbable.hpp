#pragma once

#include <troupe/behaviours/grab_messages.hpp>
#include <troupe/ext/drawable.hpp>
#include <troupe/xr/messages.hpp>

namespace troupe {

namespace interaction {
/// The hand that holds the actor, or what it is below or seated in; else null. Any lane may ask.
Actor holder_of(Actor actor);
}  // namespace interaction

/// Can be held by a `Grabber` and seated in a `Socket`. It keeps its parent and its scale: its
/// position and rotation are written as each phase begins, and it is drawn fixed to what holds it.
/// A `Vibrate` that it gets goes on to the hand. Disabled, it cannot be held.
class Grabbable : public Behaviour {
public:
    /// In metres, whatever its scale: how far from its origin it can be taken hold of.
    float radius = 0.05F;

    static void describe(BehaviourType<Grabbable>& type);

    /// Each is null unless it is held, or seated.
    [[nodiscard]] Actor grabber() const { return grabber_; }
    [[nodiscard]] Actor socket() const { return socket_; }

    void start() override;
    void stop() override;

private:
    friend interaction::Grabbing;
    friend Actor interaction::holder_of(Actor actor);

    enum class Place : std::uint8_t { loose, held, seated };

    void vibrate(const Vibrate& vibration);
    void put(Place place, Actor anchor);
    [[nodiscard]] Actor anchor() const { return place_ == Place::held ? grabber_ : socket_; }

    Place place_ = Place::loose;
    Actor grabber_;
    Actor socket_;
    Hand hand_ = Hand::right;
    /// Its pose as seen from the anchor, without the anchor's scale.
    glm::vec3 offset_{0};
    glm::quat turn_{1, 0, 0, 0};
    ext::Drawable latch_;
};

}  // namespace troupe

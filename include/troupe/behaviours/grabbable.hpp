#pragma once

#include <troupe/behaviours/grab_messages.hpp>
#include <troupe/ext/drawable.hpp>
#include <troupe/xr/messages.hpp>

#include <optional>
#include <vector>

namespace troupe {

namespace interaction {

class Carrying;

/// The hand that holds the actor, or that holds an ancestor or a socket that carries it; else null.
/// Any lane may call this.
TROUPE_API Actor holder_of(Actor actor);

/// A place at which a hand holds an object, in the object's own space.
struct TROUPE_API GrabPoint {
    glm::vec3 position{0};
    /// The rotation of the hand's grip there. If empty, the object is not turned as it is grabbed.
    std::optional<glm::quat> rotation{};
    /// If empty, either hand may use the point.
    std::optional<Hand> hand{};

    static void describe(StructType<GrabPoint>& type);
};

/// One hand's hold on an object.
struct TROUPE_API Grip {
    Actor grabber{};
    Hand hand = Hand::right;
    /// The object's pose relative to the hand, without the hand's scale.
    glm::vec3 offset{0};
    glm::quat turn{1, 0, 0, 0};

    /// Where the hand is, from the object's origin along the object's axes.
    [[nodiscard]] glm::vec3 point() const;
    static void describe(StructType<Grip>& type);
};

}  // namespace interaction

/// Lets a `Grabber` hold the actor, and a `Socket` seat it. The actor keeps its parent and its
/// scale. A dynamic `Body` is pulled after the hands by physics, and a mechanism moves in its own
/// way. Any other actor's pose is written as each phase begins. A `Vibrate` that the actor receives
/// is forwarded to the hands. A disabled `Grabbable` cannot be held.
class TROUPE_API Grabbable : public Behaviour {
public:
    /// How far from its origin, or from a point, the actor can be grabbed. It is in metres
    /// regardless of the actor's scale.
    float radius = 0.05F;
    /// How many hands can hold it at once, 1 or 2. A further hand takes the place of the first.
    int hands = 1;
    /// If there are any, a hand holds the actor only at one of these.
    std::vector<interaction::GrabPoint> points{};
    /// Whether a `Grabber` with a `range` can fetch it.
    bool from_afar = true;
    /// Whether it is outlined while a hand could grab it.
    bool highlights = true;

    static void describe(BehaviourType<Grabbable>& type);

    /// Null unless the actor is held or seated, respectively. Of two hands, this is the first.
    [[nodiscard]] Actor grabber() const { return grabber_; }
    [[nodiscard]] Actor socket() const { return socket_; }
    /// The oldest first.
    [[nodiscard]] std::vector<interaction::Grip> grips() const;

    void start() override;
    void stop() override;

private:
    friend interaction::Grabbing;
    friend interaction::Carrying;
    friend Actor interaction::holder_of(Actor actor);

    enum class Place : std::uint8_t { loose, held, seated };

    void vibrate(const Vibrate& vibration);
    void follow_seat(Actor socket);
    /// Both replace all that held the actor. With no grips, or a null socket, it is loose.
    void set_grips(const std::vector<interaction::Grip>& grips);
    void set_socket(Actor socket);
    void latch();
    [[nodiscard]] Actor anchor() const { return place_ == Place::held ? grabber_ : socket_; }

    Place place_ = Place::loose;
    Actor socket_;
    /// The parts of the first grip.
    Actor grabber_;
    Hand hand_ = Hand::right;
    glm::vec3 offset_{0};
    glm::quat turn_{1, 0, 0, 0};
    std::optional<interaction::Grip> second_;
    ext::Drawable latch_;
};

}  // namespace troupe

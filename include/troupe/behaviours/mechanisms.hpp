#pragma once

// Things that a hand can move in one way only:
//
//     { "type": "Turnable", "axis": [0, 0, 1], "min": 0, "max": 1080, "marks": { "open": 1080 } }

#include <troupe/core/describe.hpp>

#include <glm/gtc/quaternion.hpp>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace troupe::interaction {

class Carrying;

/// The value has come to a mark, or passed it. It must move clear of the mark before that counts
/// again.
struct TROUPE_API Reached {
    std::string mark{};

    static void describe(MessageType<Reached>& type);
};

/// What `Turnable` and `Slidable` share. One number, in degrees or metres, decides the actor's
/// pose. The pose that the actor has at the start, or is given later, is its pose at 0. A `Body` on
/// the actor is kinematic. Hands cannot move a disabled mechanism, but its value can still be set.
class TROUPE_API Mechanism : public Behaviour {
public:
    /// In the actor's space.
    glm::vec3 axis{0, 1, 0};
    /// The end stops.
    std::optional<float> min{};
    std::optional<float> max{};
    /// Above 0, the hand feels each multiple of this, and the nearest is taken when it lets go.
    float detent = 0;
    std::map<std::string, float> marks{};

    void start() override;
    void update(float dt) override;
    void stop() override;

protected:
    /// A hand, in the space of the actor's parent.
    struct Touch {
        Actor hand{};
        glm::vec3 position{0};
        glm::quat rotation{1, 0, 0, 0};
        /// Where it grabbed, as in `Grip::point`.
        glm::vec3 point{0};

        static void describe(StructType<Touch>& type);
    };

    /// How far the value must leave a mark, and how far a hand may go past a stop and still have to
    /// come back.
    struct Margins {
        float of_marks = 0;
        float of_stops = 0;
    };

    explicit Mechanism(Margins margins) : margins_{margins} {}

    template <class T>
    static void describe_mechanism(BehaviourType<T>& type, const char* value, const char* doc);

    [[nodiscard]] float value() const { return value_; }
    /// Keeps the value within the stops. Throws `Error` if it is not finite.
    void set_value(float value);
    [[nodiscard]] glm::vec3 unit_axis() const;
    [[nodiscard]] glm::mat3 parent_axes() const;

    /// The actor's own position or rotation, as four numbers: at 0, and as last written.
    std::optional<glm::vec4> rest_;
    glm::vec4 placed_{0};

private:
    friend Carrying;

    /// The part of the actor's pose that the mechanism decides.
    [[nodiscard]] virtual glm::vec4 pose() const = 0;
    virtual void write_pose() = 0;
    /// Something else has changed that part.
    virtual void take_as_rest() = 0;
    /// The value, near the present one, that would give the actor's pose.
    [[nodiscard]] virtual float measure() const = 0;
    /// By how much a hand's move changes the value.
    [[nodiscard]] virtual float change_by(const Touch& from, const Touch& to) const = 0;

    void follow_hands(std::vector<Touch> touches);
    [[nodiscard]] bool follow_remote_pose();
    void move_to(float value);
    void report(float from, bool quietly);
    void place();
    [[nodiscard]] float within_stops(float value) const;
    void check(Findings& findings) const;

    Margins margins_;
    float value_ = 0;
    /// How far the hands have gone past a stop.
    float excess_ = 0;
    /// The marks, detents and stops that the value has come to and not yet left.
    std::vector<float> reached_;
    std::vector<Touch> touches_;
    bool running_ = false;
};

/// Turns about `axis`, through the actor's origin. A hand turns it by going round the axis or, if
/// it holds it at the axis, by twisting.
class TROUPE_API Turnable : public Mechanism {
public:
    Turnable();

    static void describe(BehaviourType<Turnable>& type);

    /// In degrees, anticlockwise as seen from the tip of the axis, for any number of turns.
    [[nodiscard]] float angle() const { return value(); }
    void set_angle(float degrees) { set_value(degrees); }

private:
    [[nodiscard]] glm::vec4 pose() const override;
    void write_pose() override;
    void take_as_rest() override { rest_ = pose(); }
    [[nodiscard]] float measure() const override;
    [[nodiscard]] float change_by(const Touch& from, const Touch& to) const override;
    [[nodiscard]] glm::quat rest() const;
};

/// Slides along `axis`.
class TROUPE_API Slidable : public Mechanism {
public:
    Slidable();

    static void describe(BehaviourType<Slidable>& type);

    /// In metres, regardless of any scale.
    [[nodiscard]] float offset() const { return value(); }
    void set_offset(float metres) { set_value(metres); }

private:
    [[nodiscard]] glm::vec4 pose() const override;
    void write_pose() override;
    void take_as_rest() override;
    [[nodiscard]] float measure() const override;
    [[nodiscard]] float change_by(const Touch& from, const Touch& to) const override;
    /// One metre along the axis, in the parent's space.
    [[nodiscard]] glm::vec3 metre() const;
    [[nodiscard]] float metres_in(glm::vec3 move) const;
};

}  // namespace troupe::interaction

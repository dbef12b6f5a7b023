#pragma once

#include <troupe/core/describe.hpp>

#include <limits>

namespace troupe {

struct TROUPE_API Damage {
    float amount = 0;

    static void describe(MessageType<Damage>& type);
};

/// Has no effect on an actor that has run out of health.
struct TROUPE_API Heal {
    float amount = 0;

    static void describe(MessageType<Heal>& type);
};

struct TROUPE_API Died {
    static void describe(MessageType<Died>& type);
};

/// Takes `Damage`, and sends `Died` once when no health is left. The actor is not destroyed; wire
/// `Died` to `Destroy` to remove it. Setting the property `current` above 0 revives the actor.
class TROUPE_API Health : public Behaviour {
public:
    float max = 100;
    /// Unless a value is given, this is NaN until `start` sets it to `max`.
    float current = std::numeric_limits<float>::quiet_NaN();

    static void describe(BehaviourType<Health>& type);

    void start() override { current = left(); }

private:
    [[nodiscard]] float left() const;
    void set_left(float health);
    void take(const Damage& damage);
    void heal(const Heal& heal);

    bool dead_ = false;
};

}  // namespace troupe

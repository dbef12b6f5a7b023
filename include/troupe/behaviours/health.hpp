#pragma once

#include <troupe/core/describe.hpp>

#include <limits>

namespace troupe {

struct Damage {
    float amount = 0;

    static void describe(MessageType<Damage>& type);
};

/// It does not raise the dead.
struct Heal {
    float amount = 0;

    static void describe(MessageType<Heal>& type);
};

struct Died {
    static void describe(MessageType<Died>& type);
};

/// Takes `Damage`, and sends `Died` once when none is left. The actor stays: wire `Died` to
/// `Destroy` to remove it. Setting the property `current` above 0 gives it a new life.
class Health : public Behaviour {
public:
    float max = 100;
    /// Unless it is given a value, it is NaN until `start`, which makes it `max`.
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

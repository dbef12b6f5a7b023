#pragma once

#include <troupe/behaviours/weapon.hpp>
#include <troupe/core/compiler.hpp>

namespace troupe {

/// Drops each `Fire` that comes too soon after a shot.
class TROUPE_API CoolDown : public Behaviour {
public:
    float seconds = 0.5F;

    static void describe(BehaviourType<CoolDown>& type);

private:
    void fire(Fire& shot, Next<Fire> next);

    double ready_at_ = 0;
};

}  // namespace troupe

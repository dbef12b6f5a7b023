#pragma once

#include <troupe/core/describe.hpp>

namespace troupe {

/// Destroys its actor after a while.
class TROUPE_API Lifetime : public Behaviour {
public:
    double seconds = 1;

    static void describe(BehaviourType<Lifetime>& type);

    void update(float dt) override;

private:
    double age_ = 0;
};

}  // namespace troupe

#pragma once

#include "core/access.hpp"

namespace troupe::core {

/// While the lock is held, the caller acts for no lane and may touch every lane. If the lanes are
/// running in parallel, the constructor waits until each other lane has ended its round or is also
/// waiting, so the caller finds the same state on any number of threads. The rest of the caller's
/// round then runs serially, so use this only for rare work, such as starting a subsystem.
class TROUPE_API ExclusiveLock {
public:
    explicit ExclusiveLock(const World& world);
    ExclusiveLock(const ExclusiveLock&) = delete;
    ExclusiveLock& operator=(const ExclusiveLock&) = delete;
    ~ExclusiveLock();

private:
    Engine& engine_;
    Lane* waited_ = nullptr;
    Behaviour* acting_ = nullptr;
};

}  // namespace troupe::core

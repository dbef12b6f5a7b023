#pragma once

#include "core/access.hpp"

namespace troupe::core {

/// While it lasts, the caller acts for no lane and may touch them all. If they are running side by
/// side, it first waits until each of the others has ended its round or is waiting too, so what it
/// finds is the same on any number of threads. The rest of the caller's round then runs by itself,
/// so this is for rare work, such as starting a subsystem.
class ExclusiveLock {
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

#pragma once

#include <algorithm>
#include <chrono>
#include <utility>

namespace troupe::net {

using Clock = std::chrono::steady_clock;

/// It fills at a steady rate, up to two seconds' worth.
class TokenBucket {
public:
    explicit TokenBucket(double rate) : rate_{rate}, left_{2 * rate} {}

    /// Returns false, and takes nothing, if there is not that much.
    bool spend(double amount) {
        const Clock::time_point now = Clock::now();
        const std::chrono::duration<double> passed = now - std::exchange(filled_, now);
        left_ = std::min(left_ + (rate_ * passed.count()), 2 * rate_);
        const bool has_enough = amount <= left_;
        left_ -= has_enough ? amount : 0;
        return has_enough;
    }

private:
    double rate_;
    double left_;
    Clock::time_point filled_ = Clock::now();
};

}  // namespace troupe::net

#pragma once

#include "core/access.hpp"

#include <troupe/ext/sharing.hpp>

namespace troupe::core {

using ext::CauseScope;

/// Whether a world is a client of a shared world, and the policy that decides this.
class Sharing {
public:
    void set_policy(ext::SharingPolicy* policy) {
        policy_ = policy;
        is_client_ = is_client_ && policy != nullptr;
    }
    /// Only a client's world is sure to have a policy.
    [[nodiscard]] ext::SharingPolicy& policy() const { return *policy_; }

    [[nodiscard]] bool has_policy() const { return policy_ != nullptr; }

    void begin_step() { is_client_ = policy_ != nullptr && policy_->begin_step(); }
    [[nodiscard]] bool is_client() const { return is_client_; }

private:
    ext::SharingPolicy* policy_ = nullptr;
    bool is_client_ = false;
};

using ext::running_cause;

}  // namespace troupe::core

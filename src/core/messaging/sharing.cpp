#include "messaging/sharing.hpp"
#include "world/engine.hpp"

#include <utility>

namespace troupe::core {
namespace {

thread_local Cause cause_on_this_thread = Cause::unknown;

}  // namespace

}  // namespace troupe::core

namespace troupe::ext {

CauseScope::CauseScope(Cause cause) : outer_{std::exchange(core::cause_on_this_thread, cause)} {}

CauseScope::~CauseScope() {
    core::cause_on_this_thread = outer_;
}

void set_sharing_policy(World& world, SharingPolicy* policy) {
    detail::Access::engine(world).sharing().set_policy(policy);
}

Cause running_cause() {
    return core::cause_on_this_thread;
}

}  // namespace troupe::ext

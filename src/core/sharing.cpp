#include "core/sharing.hpp"

#include <utility>

namespace troupe::detail {
namespace {

thread_local Cause cause_on_this_thread = Cause::unknown;

}  // namespace

Cause running_cause() {
    return cause_on_this_thread;
}

Causing::Causing(Cause cause) : outer_{std::exchange(cause_on_this_thread, cause)} {}

Causing::~Causing() {
    cause_on_this_thread = outer_;
}

}  // namespace troupe::detail

#include "world/engine.hpp"

#include <fmt/core.h>

namespace troupe::core {

void Callbacks::fail(Behaviour& behaviour, std::string_view activity, std::string_view subject) {
    behaviour.enabled = false;
    lane_.engine().log().report_exception(
        fmt::format("{}: {} is disabled, because its {}{} threw", behaviour.actor().path(),
                    lane_.engine().catalog().type_of(behaviour).name, activity, subject));
}

}  // namespace troupe::core

#include "base/text.hpp"
#include "verbs/baked_folder.hpp"
#include "verbs/verbs.hpp"

#include <troupe/scene/scene.hpp>

namespace troupe::app {

Status perform(const Registry& registry, const CheckOptions& options) {
    Status status = Status::success;
    for (const std::string& file : options.files) {
        for (const Fault& fault : check_scene(registry, scene_at(file))) {
            base::print_log(fault.text());
            if (fault.severity == Severity::error) {
                status = Status::failure;
            }
        }
    }
    return status;
}

}  // namespace troupe::app

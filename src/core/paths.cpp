#include "core/engine.hpp"

namespace troupe::detail {

Actor follow_path(Lane& lane, std::uint32_t from, std::string_view path) {
    if (path.empty()) {
        return {};
    }
    if (path.front() == '@') {
        for (const Type* type : lane.engine.catalog.subsystems()) {
            if (type->name == path.substr(1)) {
                return start_subsystem(lane.engine.world, *type).actor();
            }
        }
        return {};
    }
    std::uint32_t slot = path.front() == '/' ? no_slot : from;
    while (!path.empty()) {
        const std::string_view name = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(name.size() + 1, path.size()));
        if (name == "..") {
            if (slot == no_slot) {
                return {};
            }
            slot = lane.actors.families()[slot].parent;
        } else if (!name.empty() && name != ".") {
            slot = lane.names.child(slot, name);
            if (slot == no_slot) {
                return {};
            }
        }
    }
    return slot == no_slot ? Actor{} : actor_in_slot(lane.anchor, slot);
}

}  // namespace troupe::detail

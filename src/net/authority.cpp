#include "authority.hpp"

#include <troupe/behaviours/camera.hpp>
#include <troupe/ext/actors.hpp>
#include <troupe/ext/worlds.hpp>

#include <algorithm>

namespace troupe::net {
namespace {

using meta::Authority;
using meta::BehaviourDescription;

/// Whether `names` has the name of the type, or of a type that it extends.
bool is_among(const World& world, const BehaviourDescription& type,
              std::span<const std::string> names) {
    return std::ranges::find(names, ext::name_in_files(world, type)) != names.end() ||
           (type.base != nullptr && is_among(world, *type.base, names));
}

bool reads_devices(const World& world, const BehaviourDescription& type) {
    return std::ranges::any_of(ext::needs_of(world, type),
                               [&world](const BehaviourDescription* need) {
                                   return need->subsystem ? need->authority == Authority::devices
                                                          : reads_devices(world, *need);
                               });
}

bool is_logic(const BehaviourDescription& type) {
    return type.update != nullptr || !type.methods.empty();
}

/// Such a camera is no one's view, and every peer may see its picture.
bool draws_a_texture(const Behaviour& behaviour) {
    const auto* camera = behaviour.actor().get<Camera>();
    return camera == &behaviour && camera->texture_size;
}

}  // namespace

bool runs_here(const Behaviour& behaviour, const Net& net, PeerRelation relation,
               bool is_replicated) {
    const World& world = net.world();
    const BehaviourDescription& type = ext::type_of(behaviour);
    if (type.authority == Authority::everywhere || draws_a_texture(behaviour) ||
        is_among(world, type, net.everywhere)) {
        return true;
    }
    if (type.authority == Authority::controller || is_among(world, type, net.owner_only) ||
        reads_devices(world, type)) {
        return relation.is_owner;
    }
    if (!is_replicated || !is_logic(type)) {
        return true;
    }
    // A body that a client moves is disabled on the host, which makes it kinematic there.
    if (type.authority == Authority::simulated) {
        return relation.has_grabbed || (relation.is_host && relation.is_owner);
    }
    return relation.is_host;
}

std::set<std::string> messages_for_owner(Actor actor, const Net& net) {
    std::set<std::string> names;
    for (const BehaviourDescription* type : ext::types_of(actor)) {
        for (const meta::Method& method : type->methods) {
            // A user's message may have taken the name.
            if (type->authority == Authority::controller &&
                method.role == meta::Method::Role::handler &&
                &ext::message_named(net.world(), method.message->name) == method.message &&
                std::ranges::count(net.remote(), method.message->name) == 0) {
                names.insert(method.message->name);
            }
        }
    }
    return names;
}

}  // namespace troupe::net

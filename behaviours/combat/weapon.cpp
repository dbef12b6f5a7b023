#include <troupe/behaviours/projectile.hpp>
#include <troupe/behaviours/weapon.hpp>
#include <troupe/core/world.hpp>
#include <troupe/spatial/spatial.hpp>

namespace troupe {

void Fire::describe(MessageType<Fire>& type) {
    type.name("Fire").doc("Asks a weapon to shoot.");
}

void Fired::describe(MessageType<Fired>& type) {
    type.name("Fired").doc("The weapon has shot.");
}

void Reload::describe(MessageType<Reload>& type) {
    type.name("Reload").doc("Fills a weapon's magazine.");
}

void Weapon::describe(BehaviourType<Weapon>& type) {
    type.name("Weapon")
        .doc("On Fire, sends Fired and launches the `projectile` prefab, if one is set.")
        .needs<Spatial>()
        .property("damage", &Weapon::damage,
                  {.doc = "The damage that each projectile deals", .min = 0})
        .property("projectile", &Weapon::projectile,
                  {.doc = "The prefab to launch along the actor's -Z"})
        .property("muzzle", &Weapon::muzzle,
                  {.doc = "Where projectiles start, in the actor's local space"})
        .state("shots", &Weapon::shots,
               {.doc = "The number of shots fired so far", .replicated = true})
        .handles<&Weapon::fire>()
        .sends<Fired>();
}

void Weapon::fire(const Fire& /*fire*/) {
    if (projectile) {
        const auto& spatial = world().subsystem<Spatial>();
        const glm::vec3 position = spatial.world_matrix(actor()) * glm::vec4{muzzle, 1};
        const auto arm = [damage = damage, shooter = actor()](Actor shot) {
            if (auto* flight = shot.get<Projectile>()) {
                flight->damage = damage;
                flight->shooter = shooter;
            }
        };
        world().spawn(projectile,
                      {.position = position, .rotation = spatial.world_rotation(actor())}, arm);
    }
    ++shots;
    actor().send(Fired{});
}

}  // namespace troupe

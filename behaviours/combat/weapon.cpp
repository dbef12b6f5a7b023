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
        .doc("Answers Fire with Fired, and launches a projectile if it has one.")
        .needs<Spatial>()
        .property("damage", &Weapon::damage, {.doc = "Given to each projectile", .min = 0})
        .property("projectile", &Weapon::projectile, {.doc = "What it launches, along its -Z"})
        .property("muzzle", &Weapon::muzzle, {.doc = "Where projectiles start, in its own space"})
        .state("shots", &Weapon::shots, {.doc = "How often it has fired", .replicated = true})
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

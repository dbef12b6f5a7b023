#include <troupe/behaviours/health.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {

void Damage::describe(MessageType<Damage>& type) {
    type.name("Damage").doc("Takes health away.").field("amount", &Damage::amount, {.min = 0});
}

void Heal::describe(MessageType<Heal>& type) {
    type.name("Heal")
        .doc("Restores health, unless the actor is dead.")
        .field("amount", &Heal::amount, {.min = 0});
}

void Died::describe(MessageType<Died>& type) {
    type.name("Died").doc("The actor's health has run out.");
}

void Health::describe(BehaviourType<Health>& type) {
    type.name("Health")
        .doc("Loses health on Damage, and sends Died once when the health reaches 0.")
        .property("max", &Health::max, {.doc = "Health when unhurt", .min = 0, .published = true})
        .property(
            "current", &Health::left, &Health::set_left,
            {.doc = "The current health; starts at `max` if not set", .min = 0, .published = true})
        .state("dead", &Health::dead_,
               {.doc = "Whether health has run out and Died has been sent",
                .published = true,
                .replicated = true})
        .handles<&Health::take>()
        .handles<&Health::heal>()
        .sends<Died>();
}

float Health::left() const {
    return std::isnan(current) ? max : current;
}

void Health::set_left(float health) {
    current = health;
    if (current > 0) {
        dead_ = false;
    } else if (!std::exchange(dead_, true)) {
        actor().send(Died{});
    }
}

void Health::take(const Damage& damage) {
    if (damage.amount > 0) {
        set_left(std::max(0.0F, left() - damage.amount));
    }
}

void Health::heal(const Heal& heal) {
    if (!dead_ && heal.amount > 0 && left() < max) {
        current = std::min(max, left() + heal.amount);
    }
}

}  // namespace troupe

#include "simulation/contacts.hpp"

#include "collision/gjk.hpp"
#include "dynamics/pairs.hpp"
#include "shapes/geometry.hpp"
#include "simulation/simulation.hpp"

#include <troupe/behaviours/body.hpp>
#include <troupe/behaviours/character.hpp>
#include <troupe/ext/actors.hpp>
#include <troupe/ext/sharing.hpp>

#include <algorithm>

namespace troupe::physics {
namespace {

/// A touch begins within the first distance, or with an impulse. It lasts until the gap exceeds the
/// second.
constexpr float touching_distance = 0.001F;
constexpr double leaving_distance = 0.004;

bool is_in_touch(const ContactPoint& point) {
    return point.gap <= leaving_distance || point.given > 0;
}

/// The closest approach of the two colliders in this step, if they come near. With `roughly`, any
/// overlap will do.
std::optional<ContactPoint> nearest_point(const Collider& body, const Collider& trigger,
                                          bool roughly) {
    std::optional<ContactPoint> found;
    each_pair_of_parts(
        body, trigger, leaving_distance, [&](const MovingPart& a, const MovingPart& b) {
            if (found && found->gap <= 0) {
                return;
            }
            if (roughly && !closest(a.at(1), Vec{0}, b.at(1), {0, 1, 0})) {
                found.emplace();
                return;
            }
            // A body that was already in the trigger, and has left it, is not swept.
            const Separation start = separation(a.at(roughly ? 1 : 0), b.at(roughly ? 1 : 0));
            const Separation apart =
                roughly ? start : approach(a, b, start, 0, touching_distance / 2).separation;
            if (apart.gap <= (found ? found->gap : leaving_distance)) {
                found = {.position = apart.point,
                         .normal = apart.normal,
                         .gap = static_cast<float>(apart.gap)};
            }
        });
    return found;
}

/// Each peer has its own copy of an actor that is not replicated, so only a character's owner
/// reports that the two touch.
bool is_left_to_owner(const Collider& one, const Collider& other) {
    return one.is_puppet && !ext::is_replicated(one.place->world(), other.actor);
}

/// A dynamic body that has been teleported no longer touches actors that are away.
bool was_teleported(Actor actor) {
    const Collider* collider = Simulation::of(*actor.get<Body>()).collider_of(actor);
    return collider != nullptr && collider->memory != nullptr && collider->memory->teleported;
}

/// Whether a region has suspended one of the two actors and the other has not moved, so that they
/// still touch.
bool is_suspended(const Touch& touch, const std::set<Actor>& held) {
    const auto stays = [&](Actor actor) {
        // In metres per second. A body at rest has about this much residual speed.
        constexpr float creeping = 0.05F;
        if (ext::is_dormant(actor)) {
            return true;
        }
        if (const auto* character = actor.get<Character>()) {
            return character->ground().away();
        }
        const auto* body = actor.get<Body>();
        return body == nullptr ? actor.alive()
                               : !was_teleported(actor) &&
                                     (held.contains(actor) || within(body->velocity(), creeping));
    };
    return (ext::is_dormant(touch.first) || ext::is_dormant(touch.second)) && stays(touch.first) &&
           stays(touch.second);
}

}  // namespace

void Touch::describe(StructType<Touch>& type) {
    type.name("PhysicsTouch").field("first", &Touch::first).field("second", &Touch::second);
}

void Contacts::add(const Collider& body, const ContactPatch& patch) {
    patches_.push_back({std::minmax(body.id, patch.collider->id), &body, &patch});
}

void Contacts::sense(Collider& trigger, const Broadphase& broadphase) {
    const auto look_at = [&](const Collider& body) {
        if (body.frozen || !body.layers.meets(trigger.layers) ||
            ext::is_within(trigger.actor, body.actor)) {
            return;
        }
        const bool had = std::ranges::binary_search(
            touching_, Ids{std::minmax(body.id, trigger.id)}, {}, &Pair::ids);
        if (const std::optional<ContactPoint> point = nearest_point(body, trigger, had)) {
            sensed_.push_back({.points = {*point}, .collider = &trigger});
            add(body, sensed_.back());
        }
    };
    broadphase.each_near(trigger.bounds.widened(Vec{leaving_distance}),
                         {Role::kinematic, Role::dynamic}, look_at);
}

std::set<Actor> Contacts::stranded() const {
    std::set<Actor> found;
    for (bool grew = true; std::exchange(grew, false);) {
        for (const auto& [ids, pair] : touching_) {
            for (const auto& [one, other] :
                 {std::pair{pair.first, pair.second}, {pair.second, pair.first}}) {
                if ((other.away() || found.contains(other)) && one.has<Body>() &&
                    !was_teleported(one)) {
                    grew = found.insert(one).second || grew;
                }
            }
        }
    }
    return found;
}

void Contacts::report(std::span<Collider* const> movers, const std::set<Actor>& held) {
    for (const Collider* body : movers) {
        if (body->is_simulated()) {
            for (const ContactPatch& patch : body->memory->contacts) {
                if (std::ranges::any_of(patch.points, is_in_touch)) {
                    add(*body, patch);
                }
            }
        }
    }
    std::ranges::sort(patches_, [](const Patch& a, const Patch& b) {
        const auto rest = [](const Patch& of) {
            return std::tuple{of.body->rank(), of.patch->collider->rank(), of.patch};
        };
        return a.ids == b.ids ? rest(a) < rest(b) : a.ids < b.ids;
    });
    auto patch = patches_.begin();
    std::erase_if(touching_, [&](const Pair& pair) {
        patch = std::find_if(patch, patches_.end(),
                             [&pair](const Patch& each) { return each.ids >= pair.ids; });
        if ((patch != patches_.end() && patch->ids == pair.ids) ||
            is_suspended(pair.actors, held)) {
            return false;
        }
        const auto& [first, second] = pair.actors;
        for (const auto& [to, other] : {std::pair{first, second}, {second, first}}) {
            if (ext::exists(to)) {
                to.send(ContactEnded{other});
            }
        }
        return true;
    });

    next_.clear();
    auto old = touching_.begin();
    for (auto from = patches_.begin(); from != patches_.end();) {
        const auto to = std::find_if(from, patches_.end(),
                                     [from](const Patch& each) { return each.ids != from->ids; });
        while (old != touching_.end() && old->ids < from->ids) {
            next_.push_back(*old++);
        }
        if (old != touching_.end() && old->ids == from->ids) {
            next_.push_back(*old++);
        } else {
            begin({from, to});
        }
        from = to;
    }
    next_.insert(next_.end(), old, touching_.end());
    touching_.swap(next_);
    patches_.clear();
    sensed_.clear();
}

void Contacts::begin(std::span<const Patch> patches) {
    const Patch& any = patches.front();
    const auto [first, second] =
        std::ranges::minmax({any.body->actor, any.patch->collider->actor}, {}, &Actor::id);
    Contact contact;
    float deepest = std::numeric_limits<float>::max();
    Vec sum{0};
    double count = 0;
    for (const Patch& each : patches) {
        for (const ContactPoint& point : each.patch->points) {
            if (point.gap > touching_distance && point.given <= 0) {
                continue;
            }
            contact.impulse += point.given;
            sum += point.position;
            count += 1;
            if (point.gap < deepest) {
                deepest = point.gap;
                contact.normal = each.body->actor == first ? point.normal : -point.normal;
            }
        }
    }
    if (count == 0 || first == second || is_left_to_owner(*any.body, *any.patch->collider) ||
        is_left_to_owner(*any.patch->collider, *any.body)) {
        return;
    }
    contact.point = sum / count;
    contact.other = second;
    first.send(contact);
    contact.other = first;
    contact.normal = -contact.normal;
    second.send(contact);
    next_.push_back({any.ids, {first, second}});
}

std::vector<Touch> Contacts::touching() const {
    std::vector<Touch> pairs(touching_.size());
    std::ranges::transform(touching_, pairs.begin(), &Pair::actors);
    return pairs;
}

void Contacts::set_touching(const std::vector<Touch>& pairs) {
    touching_.clear();
    for (const Touch& pair : pairs) {
        touching_.push_back({{pair.first.id(), pair.second.id()}, pair});
    }
    std::ranges::stable_sort(touching_, {}, &Pair::ids);
}

}  // namespace troupe::physics

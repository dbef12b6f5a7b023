#include "contacts.hpp"

#include "core/assembly.hpp"
#include "geometry.hpp"

#include <troupe/behaviours/body.hpp>
#include <troupe/behaviours/character.hpp>

#include <algorithm>

namespace troupe::physics {
namespace {

/// Bullet keeps a point from about 2 cm away. A touch begins only this near, or with a push.
constexpr float touching_distance = 0.001F;

const btPersistentManifold& manifold_at(Dynamics& dynamics, int index) {
    return *dynamics.dispatcher.getManifoldByIndexInternal(index);
}

/// A trigger does not report the body that carries it.
bool carries(const Collider& body, const Collider& trigger) {
    return trigger.role == Role::trigger && is_within(trigger.actor, body.actor);
}

}  // namespace

void Touch::describe(StructType<Touch>& type) {
    type.name("PhysicsTouch").field("first", &Touch::first).field("second", &Touch::second);
}

void Contacts::find_patches(Dynamics& dynamics) {
    patches_.clear();
    for (int index = 0; index < dynamics.dispatcher.getNumManifolds(); ++index) {
        if (const btPersistentManifold& manifold = manifold_at(dynamics, index);
            manifold.getNumContacts() > 0) {
            patches_.push_back({std::minmax(Collider::of(*manifold.getBody0())->id,
                                            Collider::of(*manifold.getBody1())->id),
                                index});
        }
    }
    std::ranges::sort(patches_);
}

bool Contacts::was_teleported(Actor body) const {
    return std::ranges::find(teleported_, body) != teleported_.end();
}

bool Contacts::is_suspended(const Touch& touch, const std::set<Actor>& held) const {
    const auto stays = [&](Actor actor) {
        // In metres per second. A body that lies still has about this much left.
        constexpr float creeping = 0.05F;
        if (detail::is_dormant(actor)) {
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
    return (detail::is_dormant(touch.first) || detail::is_dormant(touch.second)) &&
           stays(touch.first) && stays(touch.second);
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

void Contacts::report(Dynamics& dynamics, const std::set<Actor>& held) {
    find_patches(dynamics);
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
            if (detail::exists(to)) {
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
            begin({from, to}, dynamics);
        }
        from = to;
    }
    next_.insert(next_.end(), old, touching_.end());
    touching_.swap(next_);
    teleported_.clear();
}

void Contacts::begin(std::span<const Patch> patches, Dynamics& dynamics) {
    const Ids ids = patches.front().ids;
    const Collider* first = nullptr;
    const Collider* second = nullptr;
    Contact contact;
    float deepest = std::numeric_limits<float>::max();
    btVector3 sum{0, 0, 0};
    float count = 0;
    for (const Patch& patch : patches) {
        const btPersistentManifold& manifold = manifold_at(dynamics, patch.manifold);
        const bool swapped = Collider::of(*manifold.getBody0())->id != ids.first;
        first = Collider::of(*(swapped ? manifold.getBody1() : manifold.getBody0()));
        second = Collider::of(*(swapped ? manifold.getBody0() : manifold.getBody1()));
        for (int index = 0; index < manifold.getNumContacts(); ++index) {
            const btManifoldPoint& point = manifold.getContactPoint(index);
            if (point.getDistance() > touching_distance && point.getAppliedImpulse() <= 0) {
                continue;
            }
            contact.impulse += point.getAppliedImpulse();
            sum += (point.getPositionWorldOnA() + point.getPositionWorldOnB()) / 2;
            count += 1;
            if (point.getDistance() < deepest) {
                deepest = point.getDistance();
                contact.normal = to_glm(swapped ? -point.m_normalWorldOnB : point.m_normalWorldOnB);
            }
        }
    }
    if (count == 0 || first == nullptr || carries(*first, *second) || carries(*second, *first)) {
        return;
    }
    contact.point = to_glm(sum / count);
    contact.other = second->actor;
    first->actor.send(contact);
    contact.other = first->actor;
    contact.normal = -contact.normal;
    second->actor.send(contact);
    next_.push_back({ids, {first->actor, second->actor}});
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

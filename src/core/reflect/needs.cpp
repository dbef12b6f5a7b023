#include "reflect/needs.hpp"

#include <troupe/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace troupe::core {

namespace {

using meta::BehaviourDescription;

const BehaviourDescription* root_of(const BehaviourDescription* type) {
    while (type->base != nullptr) {
        type = type->base;
    }
    return type;
}

/// A base and the types that extend it share one place on an actor.
struct SharedPlace {
    const BehaviourDescription* holder = nullptr;
    const meta::Need* set_up = nullptr;
    bool filled = false;
};

class Resolver {
public:
    Resolver(const NeedGraph& graph, NeedGraph::Subsystems subsystems)
        : graph_{graph}, subsystems_{subsystems} {}

    std::vector<Placed> resolve(const Descriptions& listed) {
        for (const BehaviourDescription* type : listed) {
            claim_places(*type);
        }
        for (const BehaviourDescription* type : listed) {
            fill(place_of(*type));
        }
        std::vector<Placed> placed;
        placed.reserve(order_.size());
        for (const SharedPlace* place : order_) {
            placed.push_back({place->holder, place->set_up});
        }
        return placed;
    }

private:
    SharedPlace& place_of(const BehaviourDescription& type) { return places_[root_of(&type)]; }

    [[nodiscard]] Descriptions needs_of(const BehaviourDescription& type) const {
        Descriptions needs = graph_.direct(type);
        if (subsystems_ == NeedGraph::Subsystems::left_out) {
            std::erase_if(needs, [](const BehaviourDescription* need) { return need->subsystem; });
        }
        return needs;
    }

    void claim_places(const BehaviourDescription& type) {
        if (!claimed_.insert(&type).second) {
            return;
        }
        SharedPlace& place = place_of(type);
        if (place.holder == nullptr || extends(type, *place.holder)) {
            place.holder = &type;
        } else if (!extends(*place.holder, type)) {
            throw Error{
                fmt::format("{} and {} both extend {}, so an actor can have only one of "
                            "them; put the other on a child",
                            place.holder->name, type.name, root_of(&type)->name)};
        }
        for (const BehaviourDescription* need : needs_of(type)) {
            claim_places(*need);
        }
    }

    void fill(SharedPlace& place) {
        if (place.filled) {
            return;
        }
        const BehaviourDescription& type = *place.holder;
        refuse_cycle(type);
        offer_set_ups(type);
        chain_.push_back(&type);
        for (const BehaviourDescription* need : needs_of(type)) {
            fill(place_of(*need));
        }
        chain_.pop_back();
        place.filled = true;
        order_.push_back(&place);
    }

    void offer_set_ups(const BehaviourDescription& type) {
        // Backwards, because a base's needs come first and the subclass's set-ups take priority.
        for (std::size_t index = type.needs.size(); index-- > 0;) {
            const meta::Need& need = type.needs[index];
            SharedPlace& place = place_of(need.type());
            if (need.set_up && place.set_up == nullptr) {
                place.set_up = &need;
            }
        }
    }

    void refuse_cycle(const BehaviourDescription& type) const {
        std::string links;
        for (auto link = std::ranges::find(chain_, &type); link != chain_.end(); ++link) {
            links += (*link)->name + " -> ";
        }
        if (!links.empty()) {
            throw Error{fmt::format("needs must not form a cycle: {}{}", links, type.name)};
        }
    }

    const NeedGraph& graph_;
    NeedGraph::Subsystems subsystems_;
    std::set<const BehaviourDescription*> claimed_;
    std::map<const BehaviourDescription*, SharedPlace> places_;
    Descriptions chain_;
    std::vector<const SharedPlace*> order_;
};

}  // namespace

bool extends(const BehaviourDescription& type, const BehaviourDescription& base) {
    const BehaviourDescription* ancestor = &type;
    while (ancestor != nullptr && ancestor->id != base.id) {
        ancestor = ancestor->base;
    }
    return ancestor != nullptr;
}

void NeedGraph::require(const BehaviourDescription& type, const BehaviourDescription& need) {
    required_.emplace_back(&type, &need);
}

Descriptions NeedGraph::direct(const BehaviourDescription& type) const {
    Descriptions needs;
    const auto add = [&](const BehaviourDescription* need) {
        if (std::ranges::find(needs, need) == needs.end()) {
            needs.push_back(need);
        }
    };
    for (const meta::Need& need : type.needs) {
        add(&need.type());
    }
    for (const auto& [holder, need] : required_) {
        if (extends(type, *holder)) {
            add(need);
        }
    }
    return needs;
}

std::vector<Placed> NeedGraph::resolve(const Descriptions& listed, Subsystems subsystems) const {
    return Resolver{*this, subsystems}.resolve(listed);
}

}  // namespace troupe::core

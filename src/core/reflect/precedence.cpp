#include "reflect/precedence.hpp"

#include <troupe/core/error.hpp>

#include "reflect/needs.hpp"

#include <algorithm>

namespace troupe::core {

namespace {

/// The type's direct and indirect needs, nearest first.
std::vector<const Type*> all_needs(const Type& type) {
    std::vector<const Type*> found{&type};
    for (std::size_t next = 0; next < found.size(); ++next) {
        for (const auto* needs : {&found[next]->needs, &found[next]->subsystems}) {
            for (const Type* need : *needs) {
                if (std::ranges::find(found, need) == found.end()) {
                    found.push_back(need);
                }
            }
        }
    }
    found.erase(found.begin());
    return found;
}

}  // namespace

Precedence::Precedence(std::span<const Type* const> types)
    : types_{types, {}},
      later_(types.size(), std::vector<bool>(types.size())),
      constraints_(types.size()) {
    for (const Type& type : types_) {
        for (const meta::BehaviourReference& named : type.description->before) {
            for (const Type* other : types_matching(named(), type)) {
                add_constraint(type, *other);
            }
        }
        for (const meta::BehaviourReference& named : type.description->after) {
            for (const Type* other : types_matching(named(), type)) {
                add_constraint(*other, type);
            }
        }
    }
    // If a need has to be ignored, it should be a need of the type that asked to go early.
    for (const bool goes_early : {false, true}) {
        for (const Type& type : types_) {
            if (constraints_[type.index].empty() != goes_early) {
                follow_needs(type);
            }
        }
    }
}

std::vector<const Type*> Precedence::sorted(std::vector<const Type*> chosen) const {
    for (auto next = chosen.begin(); next != chosen.end(); ++next) {
        const auto ready = std::find_if(next, chosen.end(), [&](const Type* type) {
            return std::none_of(next, chosen.end(),
                                [&](const Type* other) { return precedes(*other, *type); });
        });
        std::rotate(next, ready, ready + 1);
    }
    return chosen;
}

std::vector<const Type*> Precedence::types_matching(const meta::BehaviourDescription& named,
                                                    const Type& declarer) const {
    // If two subclasses each go after their base, neither constraint applies to the other subclass.
    const bool exact = extends(*declarer.description, named);
    std::vector<const Type*> matching;
    for (const Type& type : types_) {
        const bool fits =
            exact ? type.description->id == named.id : extends(*type.description, named);
        if (fits && &type != &declarer) {
            matching.push_back(&type);
        }
    }
    return matching;
}

bool Precedence::precedes(const Type& first, const Type& second) const {
    return later_[first.index][second.index];
}

void Precedence::link(const Type& first, const Type& second) {
    for (const Type& early : types_) {
        if ((&early != &first && !precedes(early, first)) || precedes(early, second)) {
            continue;
        }
        for (const Type& late : types_) {
            if (&late == &second || precedes(second, late)) {
                later_[early.index][late.index] = true;
            }
        }
    }
}

void Precedence::add_constraint(const Type& first, const Type& second) {
    if (precedes(second, first)) {
        const auto leads_back = [&](const Type* type) {
            return type == &first || precedes(*type, first);
        };
        std::string chain;
        for (const Type* type = &second; type != &first;
             type = *std::ranges::find_if(constraints_[type->index], leads_back)) {
            chain += type->name + " -> ";
        }
        throw Error{"`before` and `after` must not form a cycle: " + chain + first.name + " -> " +
                    second.name};
    }
    constraints_[first.index].push_back(&second);
    link(first, second);
}

void Precedence::follow_needs(const Type& type) {
    for (const Type* need : all_needs(type)) {
        for (const Type* other : types_matching(*need->description, type)) {
            if (!precedes(type, *other)) {
                link(*other, type);
            }
        }
    }
}

}  // namespace troupe::core

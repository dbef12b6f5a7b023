#pragma once

// What a file says about one actor, checked, with its prefab merged in. Once sealed, a blueprint
// never changes, so instances share their prefab's children, and a tree's size is known before
// any of it is made.

#include "core/actors.hpp"
#include "core/scene_services.hpp"
#include "core/worlds.hpp"
#include "read/faults.hpp"

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace troupe::scene {

struct Assignment {
    const core::Type* type = nullptr;
    const meta::Field* field = nullptr;
    Value value{};
    Place place{};
    /// The value holds paths of actors.
    bool references = false;
    /// Set by sealing: which of the actor's behaviours, and which of its fields.
    std::int16_t behaviour = -1;
    std::uint16_t rank = 0;
};

struct Wire {
    core::WirePlan plan{};
    std::string to = ".";
    Place place{};
    Place to_place{};
    /// Of the values in `plan.when` and in `plan.with`.
    std::vector<Place> when_places{};
    std::vector<Place> with_places{};
    /// Its "when" or "with" holds paths of actors.
    bool references = false;
    /// What it writes, if it sends a `Set` that names a property.
    core::Property sets{};
    /// The value of that `Set` holds paths of actors.
    bool sets_references = false;
};

struct Binding {
    core::BindingPlan plan{};
    std::string from{};
    Place place{};
    Place from_place{};
};

/// A behaviour named under "without".
struct Dropped {
    const core::Type* type = nullptr;
    Place place{};
    bool was_listed = false;
};

struct Blueprint;
class StoredPrefab;

struct Child {
    /// Null if it has been dropped, until its parent is sealed.
    std::shared_ptr<Blueprint> blueprint{};
    /// The behaviour whose model it came from, if any.
    const core::Type* unfolded_by = nullptr;
};

/// Lets go of a tree without recursing over it.
class Children : public std::vector<Child> {
public:
    Children() = default;
    Children(const Children&) = default;
    Children& operator=(const Children&) = delete;
    ~Children();
};

struct Blueprint {
    std::string name;
    /// It counts only for a root. Empty is the lane of whoever makes it.
    std::string lane;
    Place place;
    core::Tags tags;
    /// The first `owners` of these own well-known properties.
    std::vector<const core::Type*> types;
    /// Later ones win. Sealing leaves one for each field, in the order in which they are set.
    std::vector<Assignment> assignments;
    std::vector<std::shared_ptr<const Wire>> wires;
    std::vector<std::shared_ptr<const Binding>> bindings;
    Children children;
    /// Sealing checks these, and forgets them.
    std::vector<Dropped> dropped;

    /// What it is a changed copy of, and the prefab of which it is an instance. May be null.
    std::shared_ptr<const Blueprint> base;
    std::shared_ptr<const StoredPrefab> prefab;

    /// Null until it is sealed.
    const core::Recipe* recipe = nullptr;
    /// These three count the actor itself. The first stops growing far above any limit.
    std::uint64_t actors = 1;
    std::uint32_t depth = 1;
    std::uint32_t prefab_nesting = 0;
    std::uint16_t owners = 0;
    /// Its prefab or model could not be read, so nothing is said of what it seems to lack.
    bool broken = false;
    /// The scene itself, and none of its prefabs, has an object for it: its own, or an override.
    bool written = false;
    bool overridden = false;

    [[nodiscard]] bool sealed() const { return recipe != nullptr; }

    /// A type merges with one that it extends or that extends it.
    void add_type(const core::Type& type);
    void add_owner(const core::Type& type);
    [[nodiscard]] bool has_type(const core::Type& type) const;
    void drop_type(const core::Type& type);
    void drop_unfolded(const core::Type& type);

    /// Its children must have been sealed.
    void seal(const core::Catalog& catalog, Faults& faults);
};

core::Tags with_tags(const core::Tags& tags, std::vector<std::string> more);

}  // namespace troupe::scene

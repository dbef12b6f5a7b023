#pragma once

// A blueprint is a file's validated description of one actor, with its prefab merged in. Once
// sealed, a blueprint never changes, so instances share their prefab's children, and a tree's size
// is known before any of it is made.

#include "core/actors.hpp"
#include "core/scene_services.hpp"
#include "core/worlds.hpp"
#include "scene/faults.hpp"

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <boost/container/small_vector.hpp>

namespace troupe::scene {

struct Assignment {
    const core::Type* type = nullptr;
    const meta::Field* field = nullptr;
    Value value{};
    Place place{};
    /// The value holds paths of actors.
    bool references = false;
    /// Set by sealing: the index of the actor's behaviour, and of the field in that behaviour.
    std::int16_t behaviour = -1;
    std::uint16_t rank = 0;
};

/// The path of a `core::Reading`'s source.
struct WrittenPath {
    std::string text;
    Place place;

    bool operator==(const WrittenPath& other) const { return text == other.text; }
};

struct Wire {
    core::WirePlan plan{};
    std::string to = ".";
    Place place{};
    Place to_place{};
    /// One for each of the plan's readings.
    std::vector<WrittenPath> paths{};
    /// The places of the values in `plan.when` and in `plan.with`.
    std::vector<Place> when_places{};
    std::vector<Place> with_places{};
    /// The wire's "when" or "with" holds paths of actors.
    bool references = false;
    /// The property that the wire writes, if it sends a `Set` that names a property.
    core::Property sets{};
    /// The value of that `Set` holds paths of actors.
    bool sets_references = false;
};

struct Binding {
    core::BindingPlan plan{};
    /// One for each of the plan's readings.
    std::vector<WrittenPath> paths{};
    Place place{};
};

/// A behaviour named under "without".
struct Dropped {
    const core::Type* type = nullptr;
    Place place{};
    bool was_listed = false;
};

struct Blueprint;
class StoredPrefab;

/// A part of a text, in bytes.
struct Span {
    std::uint32_t at = 0;
    std::uint32_t size = 0;
};

struct Child {
    /// Null for a dropped child, which stays in the list until its parent is sealed.
    std::shared_ptr<Blueprint> blueprint{};
    /// The behaviour whose model the child came from, if any.
    const core::Type* unfolded_by = nullptr;
    /// Where the child's object is, from the start of its parent's. It is known only in a text that
    /// is being edited, and only if all the actors above the child are plain.
    Span span{};
    /// The child's object has no prefab or overrides, so its own children do not depend on it.
    bool is_plain = false;
};

/// A list of children whose destructor frees the tree without recursion.
class Children : public std::vector<Child> {
public:
    Children() = default;
    Children(const Children&) = default;
    Children& operator=(const Children&) = delete;
    ~Children();
};

struct Blueprint {
    std::string name;
    /// Applies only to a root. If empty, the actor is made in its creator's lane.
    std::string lane;
    Place place;
    core::Tags tags;
    /// The first `owners` types are those that own well-known properties.
    boost::container::small_vector<const core::Type*, 4> types;
    /// Later assignments win. Sealing leaves one for each field, in the order in which fields are
    /// set.
    std::vector<Assignment> assignments;
    std::vector<std::shared_ptr<const Wire>> wires;
    std::vector<std::shared_ptr<const Binding>> bindings;
    Children children;
    /// Sealing checks these, and then clears the list.
    std::vector<Dropped> dropped;

    /// The blueprint that this is a modified copy of, and the prefab that it instantiates. Either
    /// may be null.
    std::shared_ptr<const Blueprint> base;
    std::shared_ptr<const StoredPrefab> prefab;

    /// Null until the blueprint is sealed.
    const core::Recipe* recipe = nullptr;
    /// These three include the actor itself. `actors` saturates far above any limit.
    std::uint64_t actors = 1;
    std::uint32_t depth = 1;
    std::uint32_t prefab_nesting = 0;
    std::uint16_t owners = 0;
    /// The actor's prefab or model could not be read, so parts that seem missing are not reported.
    bool broken = false;
    /// Whether the scene itself, and not a prefab, has an object for the actor: the actor's own
    /// object, or an override.
    bool written = false;
    bool overridden = false;
    /// The name is the actor's own, and not its prefab's.
    bool is_named = false;
    /// A path in this tree may climb so many levels above the actor. Sealing sets it.
    std::uint8_t climb = 0;

    [[nodiscard]] bool sealed() const { return recipe != nullptr; }

    /// A type is merged with a listed type that it extends, or that extends it.
    void add_type(const core::Type& type);
    void add_owner(const core::Type& type);
    [[nodiscard]] bool has_type(const core::Type& type) const;
    void drop_type(const core::Type& type);
    void drop_unfolded(const core::Type& type);

    /// Visits the paths of the actor's own wires, bindings and values, and some other texts too.
    void each_path(const std::function<void(std::string_view)>& visit) const;
    /// The children must already be sealed.
    void seal(const core::Catalog& catalog, Faults& faults);
};

/// The blueprints of a large scene do not fit in the cache, so a pass over them fetches early.
inline void prefetch(const auto* first, std::size_t count = 1) {
    constexpr std::size_t line = 64;
    for (std::size_t at = 0; at < count * sizeof(*first); at += line) {
        TROUPE_PREFETCH(reinterpret_cast<const std::byte*>(first) + at);
    }
}

/// Call it for each `index` of a pass over a list. `blueprint_of` gives an entry's blueprint.
void prefetch_ahead(const auto& list, std::size_t index, const auto& blueprint_of) {
    constexpr std::size_t ahead = 4;
    if (index + (2 * ahead) < list.size()) {
        prefetch(std::to_address(std::invoke(blueprint_of, list[index + (2 * ahead)])));
        const Blueprint& sooner = *std::invoke(blueprint_of, list[index + ahead]);
        prefetch(sooner.assignments.data(), sooner.assignments.size());
    }
}

void each_text(const Value& value, const std::function<void(std::string_view)>& visit);

core::Tags with_tags(const core::Tags& tags, std::vector<std::string> more);

}  // namespace troupe::scene

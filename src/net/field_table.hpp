#pragma once

// Which fields are sent, and their numbers. A host numbers a field when it first meets it, and
// tells each client its name. So a recording holds the names, and outlasts any change to the types.

#include <troupe/core/world.hpp>
#include <troupe/ext/hooks.hpp>

#include <map>

namespace troupe::net {

[[nodiscard]] bool is_pose(const meta::Field& field);
/// Poses are sent separately, so they do not count.
[[nodiscard]] TROUPE_API bool is_sent(const meta::Field& field);
/// Whether the field or one of its members is marked with `ext::mark_drifting`.
[[nodiscard]] bool drifts(const meta::Field& field);

struct Property {
    const meta::BehaviourDescription* type = nullptr;
    const meta::Field* field = nullptr;
};

/// The sent fields of the actors that have one set of behaviours.
struct Layout {
    struct Slot {
        const meta::Field* field = nullptr;
        std::uint32_t number = 0;
        /// The behaviour's index among the actor's.
        std::uint32_t place = 0;
        /// The size of a value that can be compared as it lies in memory, and otherwise 0.
        std::uint32_t plain_size = 0;
    };
    static constexpr std::size_t largest_plain = 32;

    std::vector<Slot> slots;
    /// The sum of the slots' plain sizes, and the number of slots that have none.
    std::size_t plain_size = 0;
    std::size_t other_count = 0;
};

class FieldTable {
public:
    /// A behaviour's name in files, and a field's name.
    using Name = std::pair<std::string, std::string>;

    explicit FieldTable(World& world);

    /// By number.
    [[nodiscard]] const std::vector<Name>& names() const { return names_; }
    void clear();

    // On a host.
    [[nodiscard]] std::uint32_t number_of(const Property& property);
    /// The result is valid until `generation` changes.
    [[nodiscard]] const Layout& layout_of(Actor actor);
    [[nodiscard]] std::uint64_t generation() const { return generation_; }

    // On a client.
    void add(Name name);
    /// For a recording of a client of protocol 1, which had no names.
    void number_as_protocol_1();
    /// Throws `MalformedBytes` for an unknown number, and `Error` if this world lacks the field.
    [[nodiscard]] Property find(std::uint32_t number);

private:
    void forget_types();

    World& world_;
    std::vector<Name> names_;
    std::map<Name, std::uint32_t> numbers_;
    std::map<std::uint32_t, Property> found_;
    /// Keyed by the address of the array that `ext::types_of` returns.
    std::map<const void*, Layout> layouts_;
    std::uint64_t generation_ = 1;
    ext::Connection on_new_types_;
};

}  // namespace troupe::net

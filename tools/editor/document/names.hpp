#pragma once

#include "document/outline.hpp"

#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace troupe::editor {

/// Throws an `Error` that states the rule, unless an actor can have that name.
void check_name(std::string_view name);
void set_name(Outline& outline, Node& actor, std::string_view name);
/// An undo step's label, such as "Delete gun" or "Delete 3 actors".
[[nodiscard]] std::string label_for(std::string_view verb, const std::vector<std::string>& actors);

/// Allocates names that no sibling has and that this object has not allocated before.
class NameAllocator {
public:
    explicit NameAllocator(Outline& outline) : outline_{outline} {}

    /// Returns `wanted`, with a number appended if the name is taken.
    std::string take(std::string_view parent, std::string_view wanted);

private:
    Outline& outline_;
    std::unordered_set<std::string> taken_;
    std::unordered_map<std::string, std::size_t> numbers_;
};

}  // namespace troupe::editor

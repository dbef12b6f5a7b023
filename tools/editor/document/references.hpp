#pragma once

#include "document/outline.hpp"
#include "document/types.hpp"

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace troupe::editor {

/// A place where a file names an actor.
struct Reference {
    enum class Kind : std::uint8_t { field, wire, binding, override_key };

    Kind kind = Kind::field;
    /// The string, or for an override its object.
    Node* node = nullptr;
    /// The full path of the actor that holds it, the path as written, and in full.
    std::string holder;
    std::string written;
    std::string target;

    void rewrite(Syntax& syntax, const std::string& path) const;
};

/// All that lead into the subtrees at `tops`, or that those hold, and maybe some others.
[[nodiscard]] std::vector<Reference> references_near(Outline& outline, const Types& types,
                                                     const std::vector<std::string>& tops);

}  // namespace troupe::editor

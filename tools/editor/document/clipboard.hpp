#pragma once

// Actors as text. What is copied is itself a scene, with the prefabs that the actors use.

#include <string>
#include <string_view>
#include <vector>

namespace troupe::editor {

struct DocumentState;

class Clipboard {
public:
    explicit Clipboard(DocumentState& state) : state_{&state} {}

    /// Files are named by their full paths, and actors that are not copied by paths from the root.
    [[nodiscard]] std::string copy(const std::vector<std::string>& actors) const;

    struct Pasted {
        std::vector<std::string> actors;
        /// The paths that lead to nothing here. Their wires and bindings have been left out, and
        /// their fields are null.
        std::vector<std::string> missing;
    };

    /// Adds only the text's scripts, messages and includes. Once the document has their types,
    /// `paste` can tell which fields of those types are paths.
    void paste_declarations(const std::string& text);
    /// The text is a scene, one actor or a list of actors.
    Pasted paste(const std::string& text, std::string_view parent);

private:
    DocumentState* state_;
};

}  // namespace troupe::editor

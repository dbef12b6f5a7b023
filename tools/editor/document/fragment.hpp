#pragma once

// Actors on their way from one place to another, which may be in another file.

#include "document/actor_tree.hpp"
#include "document/document_state.hpp"

#include <string>
#include <vector>

namespace troupe::editor {

/// A small scene that belongs to no file, and so names each file by its full path.
class Fragment {
public:
    /// The text is a scene, one actor or a list of actors. Its paths start from the folder of
    /// `file`. Throws `Error` for any other text.
    Fragment(const Types& types, const std::string& file, const std::string& text);

    /// Adds the prefabs of that document that the actors use, directly or not.
    void take_prefabs(DocumentState& from);
    /// Adds that document's scripts, messages and includes, if the actors may need them.
    void take_declarations(DocumentState& from);
    /// Gives the document the fragment's scripts, messages and includes.
    void give_declarations(DocumentState& to);
    /// Gives the document the prefabs, types and settings that it lacks. A prefab whose name is
    /// taken by a different one gets another name. The fragment's paths then suit the document.
    void prepare_for(DocumentState& to);

    [[nodiscard]] std::vector<Node*> roots() { return state.outline().children(""); }

    DocumentState state;
    ActorTree actors{state};

private:
    void give(DocumentState& to, std::string_view key, int levels);
    void give_prefabs(DocumentState& to);
};

/// Changes the paths of the files that a document names, so that they hold in the file `to`. If
/// that is empty, they become full paths.
void respell_files(DocumentState& state, const std::string& to);

/// Whether a prefab is written by its name, and not by its file's.
[[nodiscard]] bool is_prefab_name(Outline& outline, const std::string& written);

}  // namespace troupe::editor

#pragma once

#include "json/syntax.hpp"

#include <troupe/ext/scene_format.hpp>

#include <boost/unordered/unordered_flat_map.hpp>

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace troupe::editor {

using json::Clip;
using json::Layout;
using json::Node;
using json::Syntax;

/// The nodes of a file that describe one actor.
struct ActorLocation {
    /// The actor's own object, if it is written in this file, and then the overrides of the actor.
    /// The last layer wins.
    std::vector<Node*> layers;
    /// `holder` is the actor itself if it is written in this file, or else the nearest ancestor
    /// that is. `below` is the path from the holder to the actor.
    Node* holder = nullptr;
    std::string below;

    [[nodiscard]] bool written() const { return holder != nullptr && below.empty(); }
};

/// Finds the actors in a scene's syntax tree. The label of an actor's node is the last part of the
/// actor's path.
class Outline : public Syntax {
public:
    Outline(const std::string& text, std::string file, const ext::SceneFormat& format);

    /// Call this when the text has changed.
    void refresh(const ext::SceneFormat& format);

    [[nodiscard]] bool is_prefab() const { return is_prefab_; }

    /// The result has no holder if the actor cannot exist.
    [[nodiscard]] ActorLocation find(std::string_view path);
    /// Like `find`, but throws `Error` if the actor cannot exist.
    [[nodiscard]] ActorLocation require(std::string_view path);
    /// Returns the actor's own object. Throws for an inherited actor, and the error says that the
    /// actor cannot be `verb`, such as "renamed".
    [[nodiscard]] Node& written(std::string_view path, std::string_view verb);
    /// Returns the object to which changes to the actor are written. For an inherited actor, this
    /// may add an override.
    Node& writable(std::string_view path);
    /// `actor` is an actor's object or an override.
    [[nodiscard]] std::string path_of(Node& actor);

    /// Returns the children that are written in this file, with their labels up to date.
    [[nodiscard]] std::vector<Node*> children(std::string_view parent);
    [[nodiscard]] const std::vector<Node*>& labelled(Node* list);
    /// Returns the list to which new children are added, and creates the list if it is absent.
    Node& list_for(std::string_view parent);
    /// Call this after changing a list of actors, or a name in the list.
    void relabel(Node& list) { lists_.erase(&list); }
    /// Returns the actor's own name, or else the name that its prefab gives it.
    [[nodiscard]] std::string name_of(Node& actor);

    /// Returns the actor's list of behaviours, under either spelling of the key.
    [[nodiscard]] Node* behaviours_of(Node* actor);
    /// Returns a member of an actor or of the scene. An absent member is added in its usual place.
    Node& ensure(Node& object, std::string_view key, const Value& initial);
    /// Erases this list or object if an edit has left it empty, and likewise an override around it.
    void prune_empty(Node* node);

private:
    using Labels = boost::unordered_flat_map<std::string_view, Node*>;

    const Labels& labels(Node& list);
    Node* child_in(Node* list, std::string_view label);
    Node* top(std::string_view label);
    std::string given_name(const std::string& prefab);

    std::string file_;
    bool is_prefab_ = false;
    std::unordered_map<const Node*, Labels> lists_;
    std::unordered_map<std::string, std::string> given_names_;
};

/// The type of an entry under "behaviours".
[[nodiscard]] std::string type_of(const Node& entry);

}  // namespace troupe::editor

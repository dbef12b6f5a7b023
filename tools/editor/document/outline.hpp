#pragma once

#include "json/syntax.hpp"

#include <troupe/ext/scene_format.hpp>

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace troupe::editor {

using json::Clip;
using json::Layout;
using json::Node;
using json::Syntax;

/// All that a file says of one actor.
struct Spot {
    /// Its own object, if it is written here, and then the overrides of it. The last wins.
    std::vector<Node*> layers;
    /// The nearest actor, itself first, that is written here, and the path from that one to it.
    Node* holder = nullptr;
    std::string below;

    [[nodiscard]] bool written() const { return holder != nullptr && below.empty(); }
};

/// Finds the actors in a scene's syntax. An actor's node has the last part of its path as its
/// label.
class Outline : public Syntax {
public:
    Outline(const std::string& text, std::string file, const ext::SceneFormat& format);

    [[nodiscard]] bool is_prefab() const { return is_prefab_; }

    /// It has no holder if there can be no such actor.
    [[nodiscard]] Spot find(std::string_view path);
    /// The same, but it throws `Error`.
    [[nodiscard]] Spot require(std::string_view path);
    /// Its own object. `verb` is for the error: what cannot be done to an inherited one.
    [[nodiscard]] Node& written(std::string_view path, std::string_view verb);
    /// The object that takes changes to an actor, which for an inherited one may be a new override.
    Node& writable(std::string_view path);
    /// Of an actor's object or an override.
    [[nodiscard]] std::string path_of(Node& actor);

    /// Those written here, with their labels.
    [[nodiscard]] std::vector<Node*> children(std::string_view parent);
    [[nodiscard]] const std::vector<Node*>& labelled(Node* list);
    /// The list that takes new children, which may be new.
    Node& list_for(std::string_view parent);
    /// Call it after changing a list of actors, or a name in it.
    void relabel(Node& list) { lists_.erase(&list); }
    /// Its own name, or else the one that its prefab gives it.
    [[nodiscard]] std::string name_of(Node& actor);

    /// In either spelling.
    [[nodiscard]] Node* behaviours_of(Node* actor);
    /// A member of an actor or of the scene, which is added in its usual place if it is absent.
    Node& ensure(Node& object, std::string_view key, const Value& initial);
    /// Erases what an edit has left empty: this list or object, and an override around it.
    void tidy(Node* node);

private:
    using Labels = std::unordered_map<std::string_view, Node*>;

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

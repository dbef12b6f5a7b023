#pragma once

#include "session.hpp"

#include <string>
#include <unordered_map>
#include <vector>

namespace troupe::editor {

/// The rows of the tree, as a flat list that is rebuilt only when something has changed.
class TreeRows {
public:
    struct Row {
        Actor actor{};
        int depth = 0;
        bool has_children = false;
        bool open = false;
        /// False for an actor that a search lists only because it is an ancestor of a match.
        bool matches = true;
    };

    explicit TreeRows(Session& session) : session_{session} {}

    [[nodiscard]] const std::vector<Row>& rows();
    /// Returns the row's document path, which is computed only for the rows that are asked for.
    [[nodiscard]] const std::string& path(std::size_t row);
    /// Returns the number of rows if the actor has no row.
    [[nodiscard]] std::size_t row_of(Actor actor);

    /// Matches any part of a name or of a tag, ignoring case.
    void search(const std::string& text);
    void set_open(Actor actor, bool open);
    /// Expands all of the actor's ancestors.
    void reveal(Actor actor);

private:
    [[nodiscard]] bool starts_open() const { return small_ || !session_.opened_prefab().empty(); }
    void flatten();
    void keep_matches();

    Session& session_;
    std::string search_;
    /// The actors that the user has expanded or collapsed, keyed by the world's paths.
    std::unordered_map<std::string, bool> opened_;
    /// In a small scene, actors start open.
    bool small_ = session_.world().statistics().actors < 40;
    std::uint64_t revision_ = 0;
    std::uint64_t played_ = 0;
    std::vector<Row> rows_;
    std::unordered_map<std::size_t, std::string> paths_;
};

/// Returns the first position of `part` in `text`, ignoring the case of ASCII letters.
[[nodiscard]] std::size_t find_in_any_case(std::string_view text, std::string_view part);

}  // namespace troupe::editor

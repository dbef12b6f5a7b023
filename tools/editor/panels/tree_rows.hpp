#pragma once

#include "session.hpp"

#include <string>
#include <unordered_map>
#include <vector>

namespace troupe::editor {

/// The lines of the tree, as a flat list that is made again only when something has changed.
class TreeRows {
public:
    struct Row {
        Actor actor{};
        int depth = 0;
        bool has_children = false;
        bool open = false;
        /// While searching, the actors above a match are listed too.
        bool matches = true;
    };

    explicit TreeRows(Session& session) : session_{session} {}

    [[nodiscard]] const std::vector<Row>& rows();
    /// The document's, which is worked out only for the rows that are looked at.
    [[nodiscard]] const std::string& path(std::size_t row);
    /// The number of rows if it has none.
    [[nodiscard]] std::size_t row_of(Actor actor);

    /// Matches a part of a name or of a tag, in any case.
    void search(const std::string& text);
    void set_open(Actor actor, bool open);
    /// Opens all that is above it.
    void reveal(Actor actor);

private:
    void flatten();
    void keep_matches();

    Session& session_;
    std::string search_;
    /// What the user has opened or closed, by the world's paths.
    std::unordered_map<std::string, bool> opened_;
    /// In a small scene, actors start open.
    bool small_ = session_.world().statistics().actors < 40;
    std::uint64_t revision_ = 0;
    std::vector<Row> rows_;
    std::unordered_map<std::size_t, std::string> paths_;
};

/// Where `part` first is in `text`, in any case of ASCII letters.
[[nodiscard]] std::size_t find_in_any_case(std::string_view text, std::string_view part);

}  // namespace troupe::editor

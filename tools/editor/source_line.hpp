#pragma once

#include "session.hpp"

namespace troupe::editor {

struct SourceLine {
    /// A full path.
    std::string file;
    /// It counts from 1.
    std::size_t line = 0;
};

/// The first line of a script or a shader that an error's text names, as in "hop.lua:12".
[[nodiscard]] std::optional<SourceLine> source_line_in(Session& session, std::string_view text);

}  // namespace troupe::editor

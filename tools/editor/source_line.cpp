#include "source_line.hpp"

#include "document/disk.hpp"

#include <troupe/ext/files.hpp>
#include <troupe/ext/scenes.hpp>

#include <charconv>

namespace troupe::editor {

std::optional<SourceLine> source_line_in(Session& session, std::string_view text) {
    for (std::size_t colon = text.find(':'); colon != text.npos;
         colon = text.find(':', colon + 1)) {
        const std::string_view before = text.substr(0, colon);
        std::size_t line = 0;
        std::from_chars(text.data() + colon + 1, text.data() + text.size(), line);
        if (line == 0 || !(before.ends_with(".lua") || before.ends_with(".glsl"))) {
            continue;
        }
        // A name may hold spaces, so the longest one that is a file's is taken.
        for (std::size_t start = 0; start < before.size();
             start = std::min(before.find_first_of(" (\"'\t\n", start), before.size()) + 1) {
            const std::string name{before.substr(start)};
            std::vector<std::string> files{file_beside({}, name),
                                           file_beside(session.file(), name)};
            for (const auto& [written, full] : ext::source_files(session.shown())) {
                if (full.ends_with('/' + name)) {
                    files.push_back(full);
                }
            }
            for (const std::string& file : files) {
                if (ext::stamp_of(file).size >= 0) {
                    return SourceLine{file, line};
                }
            }
        }
    }
    return std::nullopt;
}

}  // namespace troupe::editor

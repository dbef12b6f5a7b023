#pragma once

// A file's text, made ready for a strict JSON parser without moving any of it: comments and
// trailing commas become white space, so an offset still says where the author wrote something.

#include <troupe/scene/scene.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::scene {

class SourceText {
public:
    /// `text` is UTF-8, and shorter than 4 GiB.
    SourceText(std::string file, std::string text);

    [[nodiscard]] const std::string& file() const { return file_; }
    [[nodiscard]] std::string_view text() const { return text_; }
    /// Fills in the fault's line, column and excerpt.
    void locate(std::uint32_t offset, Fault& fault) const;

private:
    struct Position {
        std::uint32_t line = 1;
        std::uint32_t column = 1;

        void advance(std::string_view over);
    };

    std::string file_;
    std::string text_;
    /// The position at every few thousand bytes, so that locating never reads the whole file.
    std::vector<Position> milestones_;
};

using Source = std::shared_ptr<const SourceText>;

struct Place {
    static constexpr std::uint32_t whole_file = ~0U;

    Source source{};
    std::uint32_t offset = whole_file;
};

/// For a fault about a file that has not been read.
Place place_of_file(const std::string& file);

/// Takes UTF-8 or UTF-16. Throws `Error` with the cause.
Source source_of(const std::string& file, std::string bytes, const Limits& limits);
/// Reads UTF-8 or UTF-16. Throws `Error` with the cause.
Source read_source(const std::string& file, const Limits& limits);

}  // namespace troupe::scene

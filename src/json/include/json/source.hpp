#pragma once

// A file's text, and places in it.

#include <troupe/core/error.hpp>

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::json {

struct Location {
    /// Both count from 1. A column counts characters.
    std::uint32_t line = 1;
    std::uint32_t column = 1;
    /// The line, and under it a caret at the column. May be empty.
    std::string excerpt{};
};

class SourceText {
public:
    /// `text` is UTF-8, and shorter than 4 GiB.
    SourceText(std::string file, std::string text);

    [[nodiscard]] const std::string& file() const { return file_; }
    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] Location locate(std::uint32_t offset) const;

private:
    struct Position {
        std::uint32_t line = 1;
        std::uint32_t column = 1;

        void advance(std::string_view over);
    };

    std::string file_;
    std::string text_;
    /// The position at every few thousand bytes, so that only the first call of `locate` reads the
    /// whole file.
    mutable std::vector<Position> milestones_;
    mutable std::once_flag has_milestones_;
};

using Source = std::shared_ptr<const SourceText>;

struct Place {
    static constexpr std::uint32_t whole_file = ~0U;

    Source source{};
    std::uint32_t offset = whole_file;
};

/// An error that knows where in a file it is.
class PlacedError : public Error {
public:
    PlacedError(Place place, const std::string& message)
        : Error{message}, place_{std::move(place)} {}

    [[nodiscard]] const Place& place() const { return place_; }

private:
    Place place_;
};

}  // namespace troupe::json

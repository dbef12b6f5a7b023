#pragma once

#include <troupe/core/compiler.hpp>

#include "assets/baked_model.hpp"

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::import {

/// The importer's one way to the disk. It notes every path that it looks at, those that are missing
/// too, since a change at any of them could change the result.
class TROUPE_API SourceFiles {
public:
    /// `folder` is the model's.
    explicit SourceFiles(std::filesystem::path folder) : folder_{std::move(folder)} {}

    /// Finds a file as a model names it: with backslashes, as a URL, in the wrong letter case if
    /// only one file fits, or under a folder of the artist's machine when it lies beside the model.
    [[nodiscard]] std::optional<std::filesystem::path> find(std::string_view reference);

    std::optional<std::string> read(const std::filesystem::path& file);

    [[nodiscard]] std::vector<assets::Input> inputs() const;

private:
    void note(const std::filesystem::path& path);
    std::optional<std::filesystem::path> find_ignoring_case(const std::filesystem::path& relative);

    std::filesystem::path folder_;
    std::map<std::string, std::uint64_t> fingerprints_;
};

}  // namespace troupe::import

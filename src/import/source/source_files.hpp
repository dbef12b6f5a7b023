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

/// All of the importer's file access goes through this class. It records every path that it looks
/// at, including missing ones, because a change at any of those paths could change the result.
class TROUPE_API SourceFiles {
public:
    /// `folder` is the folder that contains the model.
    explicit SourceFiles(std::filesystem::path folder) : folder_{std::move(folder)} {}

    /// Resolves a model's reference to a file. The reference may use backslashes, be a URL, or have
    /// the wrong letter case if only one file matches. It may also name a folder on the artist's
    /// machine, if the file is beside the model.
    [[nodiscard]] std::optional<std::filesystem::path> find(std::string_view reference);

    std::optional<std::string> read(const std::filesystem::path& file);

    [[nodiscard]] std::vector<assets::Input> inputs() const;

private:
    void record_input(const std::filesystem::path& path);
    std::optional<std::filesystem::path> find_ignoring_case(const std::filesystem::path& relative);

    std::filesystem::path folder_;
    std::map<std::string, std::uint64_t> fingerprints_;
};

}  // namespace troupe::import

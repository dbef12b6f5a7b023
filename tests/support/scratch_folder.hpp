#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace troupe::test {

/// An empty temporary folder that is deleted, with all in it, at the end of a test.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    /// Writes a file, making the folders above it, and gives its full path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes);
    [[nodiscard]] std::string read(const std::filesystem::path& name) const;

private:
    std::filesystem::path path_;
};

}  // namespace troupe::test

#pragma once

#include <string>

namespace troupe {

/// A field that names a file. A scene writes the path relative to the file that contains it. The
/// loader checks that the file exists, and stores its full path in UTF-8. Empty means no file.
struct AssetPath {
    std::string path{};

    friend bool operator==(const AssetPath&, const AssetPath&) = default;
};

}  // namespace troupe

#pragma once

#include <string>

namespace troupe {

/// A field that names a file. A scene writes it relative to the file that holds it; the loader
/// checks that it exists, and the field then has the full path, in UTF-8. Empty means none.
struct AssetPath {
    std::string path{};

    friend bool operator==(const AssetPath&, const AssetPath&) = default;
};

}  // namespace troupe

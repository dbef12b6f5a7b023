#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace pugi {
class xml_document;  // NOLINT(readability-identifier-naming): the name is pugixml's.
}

namespace troupe::import {

struct ColladaSource {
    /// Every <node> has a unique `name`, which is also the name of its `aiNode`. Nodes, geometries
    /// and skins are in the unit and axes of the outermost <asset>, and no <skew> is left.
    std::shared_ptr<const pugi::xml_document> document;
    /// The text that Assimp reads instead of the file. Each morph is replaced by its base mesh, and
    /// each material is reduced to a name, which is its id. There are no cameras, lights or clips.
    std::string rewritten;
};

/// Reads COLLADA in any encoding of XML. Throws `Error` for a faulty file.
[[nodiscard]] ColladaSource read_collada(const std::string& bytes);

}  // namespace troupe::import

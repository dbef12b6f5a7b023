#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace pugi {
class xml_document;  // NOLINT(readability-identifier-naming): the name is pugixml's.
}

namespace troupe::import {

struct ColladaSource {
    /// Every <node> has a `name` of its own, which is that of its `aiNode`. Nodes, geometries and
    /// skins are in the unit and axes of the outermost <asset>, and no <skew> is left.
    std::shared_ptr<const pugi::xml_document> document;
    /// What Assimp reads in the file's place. A morph is its base mesh, and a material is only a
    /// name, which is its id. It has no cameras, lights or clips.
    std::string rewritten;
};

/// Reads COLLADA in any encoding of XML. Throws `Error` for a faulty file.
[[nodiscard]] ColladaSource read_collada(const std::string& bytes);

}  // namespace troupe::import

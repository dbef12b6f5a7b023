#pragma once

#include <troupe/core/compiler.hpp>

#include <assimp/scene.h>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::import {

/// The data of one FBX object that Assimp drops or gets wrong.
struct TROUPE_API FbxObject {
    struct Link {
        const FbxObject* object = nullptr;
        /// The parent's property that the linked object drives, if any.
        std::string property{};
    };

    /// Such as "Model" and "LimbNode", or "Deformer" and "Cluster".
    std::string kind{};
    std::string variety{};
    /// Its properties, and some of its own records, by name.
    std::map<std::string, std::vector<std::string>, std::less<>> fields{};
    /// The objects that are connected to this one, in file order.
    std::vector<Link> links{};

    /// Empty if the object has no such field.
    [[nodiscard]] std::vector<double> numbers(std::string_view field) const;
    [[nodiscard]] std::optional<double> number(std::string_view field) const;
    /// The linked objects of that kind or variety.
    [[nodiscard]] std::vector<const FbxObject*> linked(std::string_view wanted) const;
};

/// An FBX file's objects. Names in Assimp's scenes are matched to them by id.
class TROUPE_API FbxObjects {
public:
    /// The version of the file that Assimp must read for `named` to work.
    [[nodiscard]] static std::string marked(std::string_view fbx);

    explicit FbxObjects(std::string_view fbx);
    FbxObjects(const FbxObjects&) = delete;
    FbxObjects& operator=(const FbxObjects&) = delete;

    /// The object for the name of a node, a bone, a morph target, a material or a clip. Returns an
    /// empty object if Assimp made the name up.
    [[nodiscard]] const FbxObject& named(const aiString& name) const;

    [[nodiscard]] const auto& by_id() const { return by_id_; }
    /// The file's description of the program that wrote it.
    [[nodiscard]] const std::string& creator() const { return creator_; }

private:
    std::map<std::string, FbxObject, std::less<>> by_id_;
    std::string creator_;
};

struct FbxSource {
    FbxObjects objects;
    /// The scene with a node for each pivot. The keys of the file's clips refer to these nodes.
    std::shared_ptr<const aiScene> unfolded{};
};

}  // namespace troupe::import

#include "fbx/objects.hpp"

#include "fbx/records.hpp"
#include "model/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>

namespace troupe::import {
namespace {

/// From this version on, a text file spells each float of a key's attribute as the integer with the
/// same bits.
constexpr double first_version_with_float_bits = 7200;

void respell_float_bits(std::string& text) {
    std::int64_t bits = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, bits).ptr == end) {
        text = fmt::format("{}", std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
    }
}

}  // namespace

std::vector<double> FbxObject::numbers(std::string_view field) const {
    std::vector<double> result;
    if (const auto found = fields.find(field); found != fields.end()) {
        for (const std::string& text : found->second) {
            std::from_chars(text.data(), text.data() + text.size(), result.emplace_back());
        }
    }
    return result;
}

std::optional<double> FbxObject::number(std::string_view field) const {
    const std::vector<double> all = numbers(field);
    return all.empty() ? std::nullopt : std::optional{all.front()};
}

std::vector<const FbxObject*> FbxObject::linked(std::string_view wanted) const {
    std::vector<const FbxObject*> found;
    for (const Link& link : links) {
        if (link.object->kind == wanted || link.object->variety == wanted) {
            found.push_back(link.object);
        }
    }
    return found;
}

std::string FbxObjects::marked(std::string_view fbx) {
    return with_marked_names(fbx, {"AnimationStack", "Deformer", "Geometry", "Material", "Model"});
}

FbxObjects::FbxObjects(std::string_view fbx) {
    // Every kind that has properties is listed, so that no property is assigned to the previous
    // object.
    const std::set<std::string_view> kinds{
        "AnimationCurve", "AnimationCurveNode",  "AnimationLayer", "AnimationStack",
        "BindingTable",   "CollectionExclusive", "Constraint",     "Deformer",
        "Geometry",       "Implementation",      "LayeredTexture", "Material",
        "Model",          "NodeAttribute",       "Pose",           "Texture",
        "Video"};
    std::set<std::string_view> names{"C",
                                     "Creator",
                                     "DeformPercent",
                                     "FBXVersion",
                                     "FullWeights",
                                     "KeyAttrDataFloat",
                                     "KeyAttrFlags",
                                     "KeyAttrRefCount",
                                     "KeyTime",
                                     "KeyValueFloat",
                                     "P",
                                     "RelativeFilename",
                                     "Transform"};
    names.insert(kinds.begin(), kinds.end());

    constexpr std::ptrdiff_t ahead_of_property = 4;
    FbxObject header;
    FbxObject* current = &header;
    for (auto& [name, values, title] : fbx_records(fbx, names)) {
        if (kinds.contains(name) && is_object(values)) {
            current = &by_id_[values[0]];
            current->kind = name;
            current->variety = values[2];
        } else if (name == "C" && values.size() >= 3) {
            by_id_[values[2]].links.push_back(
                {&by_id_[values[1]], values.size() > 3 ? values[3] : ""});
        } else if (name == "P" && std::ssize(values) > ahead_of_property) {
            current->fields.try_emplace(values[0], values.begin() + ahead_of_property,
                                        values.end());
        } else {
            if (name == "KeyAttrDataFloat" && !is_binary_fbx(fbx) &&
                header.number("FBXVersion") >= first_version_with_float_bits) {
                std::ranges::for_each(values, respell_float_bits);
            }
            current->fields.try_emplace(std::string{name}, std::move(values));
        }
    }
    const std::vector<std::string>& creator = header.fields["Creator"];
    creator_ = creator.empty() ? "" : creator.front();
}

const FbxObject& FbxObjects::named(const aiString& name) const {
    static const FbxObject none;
    const std::string_view text = name.C_Str();
    const std::size_t mark = text.rfind(identity_mark);
    if (mark == std::string_view::npos) {
        return none;
    }
    const std::string_view id = text.substr(mark + identity_mark.size());
    const auto found = by_id_.find(id.substr(0, id.find_first_not_of("-0123456789")));
    return found == by_id_.end() ? none : found->second;
}

}  // namespace troupe::import

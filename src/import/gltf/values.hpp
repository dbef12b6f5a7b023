/// Reads what tinygltf leaves as plain values: the contents of extensions.
#pragma once

#include <troupe/core/error.hpp>

#include <fmt/core.h>
#include <tiny_gltf.h>
#include <glm/vec4.hpp>

#include <optional>

namespace troupe::import {

/// Throws `Error` for an index that is out of range.
template <typename T>
const T& element_of(const std::vector<T>& list, int index, const char* kind) {
    if (static_cast<std::size_t>(index) >= list.size()) {
        throw Error{fmt::format("{} {} is not there", kind, index)};
    }
    return list[index];
}

/// Returns a null value if there is no such member.
inline const tinygltf::Value& member_of(const tinygltf::Value::Object& object, const char* key) {
    static const tinygltf::Value none;
    const auto found = object.find(key);
    return found != object.end() ? found->second : none;
}

inline const tinygltf::Value& member_of(const tinygltf::Value& value, const char* key) {
    return member_of(value.Get<tinygltf::Value::Object>(), key);
}

/// Empty unless the value is an array.
inline const tinygltf::Value::Array& items_of(const tinygltf::Value& value) {
    return value.Get<tinygltf::Value::Array>();
}

/// One of the lists that KHR_materials_variants adds to a file or to a primitive.
inline const tinygltf::Value::Array& variants_list(const tinygltf::ExtensionMap& extensions,
                                                   const char* key) {
    return items_of(member_of(member_of(extensions, "KHR_materials_variants"), key));
}

/// Returns nothing unless the value is a whole number from 0 to below `count`.
inline std::optional<int> index_in(const tinygltf::Value& value, std::size_t count) {
    return value.IsInt() && static_cast<std::size_t>(value.GetNumberAsInt()) < count
               ? std::optional{value.GetNumberAsInt()}
               : std::nullopt;
}

template <typename Number>
Number number_or(const tinygltf::Value& value, Number otherwise) {
    return value.IsNumber() ? static_cast<Number>(value.GetNumberAsDouble()) : otherwise;
}

/// The components that are present replace those of `otherwise`.
inline glm::vec4 vector_or(const std::vector<double>& parts, glm::vec4 otherwise) {
    for (int i = 0; i < std::min(4, static_cast<int>(parts.size())); ++i) {
        otherwise[i] = static_cast<float>(parts[i]);
    }
    return otherwise;
}

inline glm::vec4 vector_or(const tinygltf::Value& value, glm::vec4 otherwise) {
    for (int i = 0; i < std::min(4, static_cast<int>(value.ArrayLen())); ++i) {
        otherwise[i] = number_or(value.Get(i), otherwise[i]);
    }
    return otherwise;
}

}  // namespace troupe::import

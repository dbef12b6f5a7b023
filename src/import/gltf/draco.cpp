#include "gltf/draco.hpp"

#include "gltf/accessors.hpp"
#include "gltf/values.hpp"

#include <draco/compression/decode.h>

#include <algorithm>
#include <limits>

namespace troupe::import {
namespace {

/// Adds a copy of `accessor` that holds `numbers`, and returns its index.
template <typename Number>
int add_accessor(tinygltf::Model& gltf, tinygltf::Accessor accessor,
                 const std::vector<Number>& numbers) {
    const auto* bytes = reinterpret_cast<const unsigned char*>(numbers.data());
    tinygltf::BufferView& view = gltf.bufferViews.emplace_back();
    view.buffer = static_cast<int>(gltf.buffers.size());
    view.byteLength = numbers.size() * sizeof(Number);
    gltf.buffers.emplace_back().data.assign(bytes, bytes + view.byteLength);

    accessor.bufferView = static_cast<int>(gltf.bufferViews.size()) - 1;
    accessor.byteOffset = 0;
    accessor.sparse.isSparse = false;
    accessor.count = numbers.size() / tinygltf::GetNumComponentsInType(accessor.type);
    accessor.componentType = std::is_integral_v<Number> ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT
                                                        : TINYGLTF_COMPONENT_TYPE_FLOAT;
    gltf.accessors.push_back(std::move(accessor));
    return static_cast<int>(gltf.accessors.size()) - 1;
}

/// The whole number that stands for 1 in a normalised accessor.
double full_scale(int component_type) {
    const int bits = 8 * tinygltf::GetComponentSizeInBytes(component_type);
    const bool has_sign = component_type == TINYGLTF_COMPONENT_TYPE_BYTE ||
                          component_type == TINYGLTF_COMPONENT_TYPE_SHORT;
    return std::ldexp(1.0, has_sign ? bits - 1 : bits) - 1;
}

/// The accessor says whether whole numbers are normalised, whatever Draco's own flag says.
std::vector<float> floats_of(draco::PointAttribute& attribute, std::uint32_t points,
                             const tinygltf::Accessor& accessor) {
    const auto width = static_cast<std::int8_t>(tinygltf::GetNumComponentsInType(accessor.type));
    std::vector<float> numbers(std::size_t{points} * width);
    attribute.set_normalized(false);
    for (draco::PointIndex point{0}; point < points; ++point) {
        if (!attribute.ConvertValue(attribute.mapped_index(point), width,
                                    &numbers[std::size_t{point.value()} * width])) {
            throw Error{"an attribute that Draco compressed cannot be read"};
        }
    }
    if (accessor.normalized && draco::IsDataTypeIntegral(attribute.data_type())) {
        const double one = full_scale(accessor.componentType);
        for (float& number : numbers) {
            number = static_cast<float>(std::max(number / one, -1.0));
        }
    }
    return numbers;
}

void decode_primitive(tinygltf::Model& gltf, tinygltf::Primitive& primitive,
                      const tinygltf::Value& extension) {
    const std::span bytes = view_bytes(gltf, number_or(member_of(extension, "bufferView"), -1));
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    auto decoded = draco::Decoder{}.DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) {
        throw Error{"a mesh that Draco compressed is damaged: " +
                    decoded.status().error_msg_string()};
    }
    draco::Mesh& mesh = *decoded.value();

    for (auto& [name, index] : primitive.attributes) {
        const int id = number_or(member_of(member_of(extension, "attributes"), name.c_str()), -1);
        if (id < 0) {
            continue;
        }
        const int place = mesh.GetAttributeIdByUniqueId(id);
        if (place < 0) {
            throw Error{fmt::format("a mesh that Draco compressed lacks its {}", name)};
        }
        const tinygltf::Accessor& accessor = element_of(gltf.accessors, index, "accessor");
        index = add_accessor(gltf, accessor,
                             floats_of(*mesh.attribute(place), mesh.num_points(), accessor));
    }

    std::vector<std::uint32_t> corners;
    for (draco::FaceIndex face{0}; face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh.face(face)) {
            corners.push_back(corner.value());
        }
    }
    tinygltf::Accessor scalars;
    scalars.type = TINYGLTF_TYPE_SCALAR;
    primitive.indices = add_accessor(gltf, scalars, corners);
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
}

}  // namespace

void decode_draco(tinygltf::Model& gltf) {
    for (tinygltf::Mesh& mesh : gltf.meshes) {
        for (tinygltf::Primitive& primitive : mesh.primitives) {
            if (const auto taken = primitive.extensions.extract("KHR_draco_mesh_compression")) {
                decode_primitive(gltf, primitive, taken.mapped());
            }
        }
    }
}

}  // namespace troupe::import

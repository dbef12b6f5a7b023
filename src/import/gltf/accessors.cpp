#include "gltf/accessors.hpp"

#include <troupe/core/error.hpp>

#include "gltf/values.hpp"

#include <fmt/core.h>
#include <tiny_gltf.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace troupe::import {
namespace {

/// The location and format of an array of elements.
struct Layout {
    int view = -1;
    std::size_t offset = 0;
    std::size_t count = 0;
    std::size_t width = 1;
    int component_type = 0;
    bool normalized = false;
};

template <typename Component, typename Number>
std::vector<Number> unpack(const tinygltf::Model& gltf, const Layout& layout) {
    const std::span bytes = view_bytes(gltf, layout.view);
    const std::size_t size = layout.width * sizeof(Component);
    const std::size_t stride = std::max(size, gltf.bufferViews[layout.view].byteStride);
    if (layout.count > 0 && (layout.offset > bytes.size() || bytes.size() - layout.offset < size ||
                             (bytes.size() - layout.offset - size) / stride < layout.count - 1)) {
        throw Error{fmt::format("an accessor passes the end of buffer view {}", layout.view)};
    }
    const bool scaled = layout.normalized && std::is_integral_v<Component>;
    std::vector<Number> numbers(layout.count * layout.width);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        Component component{};
        std::memcpy(
            &component,
            &bytes[layout.offset + i / layout.width * stride + i % layout.width * sizeof component],
            sizeof component);
        const auto value = static_cast<double>(component);
        numbers[i] = static_cast<Number>(
            scaled ? std::max(value / std::numeric_limits<Component>::max(), -1.0) : value);
    }
    return numbers;
}

template <typename Number>
std::vector<Number> read(const tinygltf::Model& gltf, const Layout& layout) {
    switch (layout.component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return unpack<std::int8_t, Number>(gltf, layout);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return unpack<std::uint8_t, Number>(gltf, layout);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return unpack<std::int16_t, Number>(gltf, layout);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return unpack<std::uint16_t, Number>(gltf, layout);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return unpack<std::uint32_t, Number>(gltf, layout);
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return unpack<float, Number>(gltf, layout);
    default:
        throw Error{fmt::format("{} is not a component type of glTF", layout.component_type)};
    }
}

template <typename Number>
void apply_sparse(const tinygltf::Model& gltf, const tinygltf::Accessor& accessor, Layout layout,
                  std::vector<Number>& numbers) {
    const auto& indices = accessor.sparse.indices;
    layout.view = accessor.sparse.values.bufferView;
    layout.offset = accessor.sparse.values.byteOffset;
    layout.count = accessor.sparse.count;
    const std::vector<Number> changes = read<Number>(gltf, layout);
    const std::vector<double> places =
        read<double>(gltf, {.view = indices.bufferView,
                            .offset = static_cast<std::size_t>(indices.byteOffset),
                            .count = layout.count,
                            .component_type = indices.componentType});
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (std::isnan(places[i]) || places[i] < 0 ||
            places[i] >= static_cast<double>(accessor.count)) {
            throw Error{"a sparse accessor changes an element that is not there"};
        }
        std::copy_n(&changes[i * layout.width], layout.width,
                    &numbers[static_cast<std::size_t>(places[i]) * layout.width]);
    }
}

template <typename Number>
std::vector<Number> read_accessor(const tinygltf::Model& gltf, int accessor) {
    const tinygltf::Accessor& source = element_of(gltf.accessors, accessor, "accessor");
    if (source.count > std::numeric_limits<std::uint32_t>::max()) {
        throw Error{fmt::format("accessor {} has too many elements", accessor)};
    }
    const Layout layout{
        .view = source.bufferView,
        .offset = source.byteOffset,
        .count = source.count,
        .width = static_cast<std::size_t>(tinygltf::GetNumComponentsInType(source.type)),
        .component_type = source.componentType,
        .normalized = source.normalized};
    std::vector<Number> numbers = layout.view < 0 ? std::vector<Number>(layout.count * layout.width)
                                                  : read<Number>(gltf, layout);
    if (source.sparse.isSparse) {
        apply_sparse(gltf, source, layout, numbers);
    }
    return numbers;
}

}  // namespace

std::span<const unsigned char> view_bytes(const tinygltf::Model& gltf, int view) {
    if (static_cast<std::size_t>(view) >= gltf.bufferViews.size() ||
        static_cast<std::size_t>(gltf.bufferViews[view].buffer) >= gltf.buffers.size()) {
        throw Error{fmt::format("buffer view {} or its buffer is not there", view)};
    }
    const tinygltf::BufferView& window = gltf.bufferViews[view];
    const std::span whole{gltf.buffers[window.buffer].data};
    if (window.byteOffset > whole.size() || window.byteLength > whole.size() - window.byteOffset) {
        throw Error{fmt::format("buffer view {} passes the end of its buffer", view)};
    }
    return whole.subspan(window.byteOffset, window.byteLength);
}

std::vector<float> read_floats(const tinygltf::Model& gltf, int accessor) {
    return read_accessor<float>(gltf, accessor);
}

std::vector<std::uint32_t> read_indices(const tinygltf::Model& gltf, int accessor) {
    if (element_of(gltf.accessors, accessor, "accessor").componentType ==
        TINYGLTF_COMPONENT_TYPE_FLOAT) {
        throw Error{fmt::format("accessor {} holds indices that are not whole numbers", accessor)};
    }
    return read_accessor<std::uint32_t>(gltf, accessor);
}

}  // namespace troupe::import

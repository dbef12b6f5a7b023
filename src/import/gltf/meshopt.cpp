#include "gltf/meshopt.hpp"

#include "gltf/accessors.hpp"
#include "gltf/values.hpp"

#include <meshoptimizer.h>

#include <algorithm>

namespace troupe::import {
namespace {

/// meshoptimizer asserts what the extension requires of a view, so each rule is checked first.
class CompressedView {
public:
    explicit CompressedView(const tinygltf::Value& extension)
        : extension_{extension}, count_{size("count")}, stride_{size("byteStride")} {}

    [[nodiscard]] std::vector<unsigned char> decode(const tinygltf::Model& gltf,
                                                    std::size_t room) const {
        const std::span whole{
            element_of(gltf.buffers, static_cast<int>(size("buffer")), "buffer").data};
        const std::size_t offset = extension_.Has("byteOffset") ? size("byteOffset") : 0;
        require(offset + size("byteLength") <= whole.size(), "it passes the end of its buffer");
        require(count_ * stride_ <= room, "its elements do not fit in its byteLength");
        const std::span source = whole.subspan(offset, size("byteLength"));
        std::vector<unsigned char> bytes(count_ * stride_);
        require(decoder()(bytes.data(), count_, stride_, source.data(), source.size()) == 0,
                "its data is damaged");
        unfilter(bytes.data());
        return bytes;
    }

private:
    static void require(bool holds, const std::string& otherwise) {
        if (!holds) {
            throw Error{otherwise};
        }
    }

    [[nodiscard]] std::size_t size(const char* key) const {
        const std::optional<int> number = index_in(member_of(extension_, key), INT32_MAX);
        require(number.has_value(), fmt::format("its {} is not a whole number below 2^31", key));
        return number.value_or(0);
    }

    [[nodiscard]] const std::string& text(const char* key) const {
        return member_of(extension_, key).Get<std::string>();
    }

    void require_stride(bool suits, const std::string& name) const {
        require(suits, fmt::format("a byteStride of {} does not suit {}", stride_, name));
    }

    [[nodiscard]] decltype(&meshopt_decodeVertexBuffer) decoder() const {
        const std::string& mode = text("mode");
        if (mode == "ATTRIBUTES") {
            require_stride(stride_ > 0 && stride_ <= 256 && stride_ % 4 == 0, mode);
            return meshopt_decodeVertexBuffer;
        }
        require(mode == "TRIANGLES" || mode == "INDICES", fmt::format("'{}' is not a mode", mode));
        require_stride(stride_ == 2 || stride_ == 4, mode);
        if (mode == "INDICES") {
            return meshopt_decodeIndexSequence;
        }
        require(count_ % 3 == 0, "it ends in the middle of a triangle");
        return meshopt_decodeIndexBuffer;
    }

    void unfilter(void* bytes) const {
        const std::string& filter = text("filter");
        if (filter == "OCTAHEDRAL") {
            require_stride(stride_ == 4 || stride_ == 8, filter);
            meshopt_decodeFilterOct(bytes, count_, stride_);
        } else if (filter == "QUATERNION") {
            require_stride(stride_ == 8, filter);
            meshopt_decodeFilterQuat(bytes, count_, stride_);
        } else if (filter == "EXPONENTIAL") {
            require_stride(stride_ % 4 == 0, filter);
            meshopt_decodeFilterExp(bytes, count_, stride_);
        } else {
            require(filter.empty() || filter == "NONE",
                    fmt::format("'{}' is not a filter", filter));
        }
    }

    const tinygltf::Value& extension_;
    std::size_t count_;
    std::size_t stride_;
};

}  // namespace

void decode_meshopt(tinygltf::Model& gltf) {
    for (std::size_t index = 0; index < gltf.bufferViews.size(); ++index) {
        const tinygltf::BufferView& view = gltf.bufferViews[index];
        const tinygltf::Value& extension = member_of(view.extensions, "EXT_meshopt_compression");
        if (!extension.IsObject()) {
            continue;
        }
        const std::size_t room = view_bytes(gltf, static_cast<int>(index)).size();
        try {
            std::ranges::copy(CompressedView{extension}.decode(gltf, room),
                              gltf.buffers[view.buffer].data.data() + view.byteOffset);
        } catch (const Error& error) {
            throw Error{fmt::format("buffer view {}, which meshopt compressed, cannot be read: {}",
                                    index, error.what())};
        }
    }
}

}  // namespace troupe::import

#include "assets/baked_model.hpp"

#include "assets/fingerprint.hpp"
#include "model_checks.hpp"

#include <fmt/core.h>

#include <bit>
#include <concepts>
#include <cstring>

namespace troupe::assets {
namespace {

constexpr std::uint32_t format_version = 1;
constexpr std::size_t header_size = magic.size() + sizeof(format_version) + sizeof(std::uint64_t);

static_assert(std::endian::native == std::endian::little,
              "arrays are copied as they lie in memory");
static_assert(sizeof(Vertex) == 12 * sizeof(float), "a new Vertex needs a new format_version");
static_assert(sizeof(Influences) == 6 * sizeof(float), "and so do new Influences");

/// Any bytes are a value of such a type, so it is copied whole.
template <typename T>
concept Plain = (std::is_arithmetic_v<T> && !std::same_as<T, bool>) || std::is_enum_v<T> ||
                std::same_as<T, Vertex> || std::same_as<T, Influences> || requires {
                    typename T::value_type;
                    T::length();
                };

template <typename T>
concept List = requires(T list) { list.resize(0); };

/// The one statement of the layout, for both reading and writing.
template <typename Stream, typename Record>
void transfer_fields(Stream& stream, Record& record) {
    using Type = std::remove_const_t<Record>;
    if constexpr (std::same_as<Type, Input>) {
        stream(record.path, record.fingerprint);
    } else if constexpr (std::same_as<Type, MeshData>) {
        stream(record.vertices, record.indices, record.material, record.tangents, record.second_uvs,
               record.influences, record.morph_targets);
    } else if constexpr (std::same_as<Type, MorphTarget>) {
        stream(record.positions, record.normals);
    } else if constexpr (std::same_as<Type, TextureUse>) {
        stream(record.texture, record.second_uv, record.wrap_u, record.wrap_v, record.filter,
               record.mipmaps, record.transform);
    } else if constexpr (std::same_as<Type, MaterialData>) {
        stream(record.base_color, record.base_color_texture, record.alpha_mode, record.alpha_cutoff,
               record.double_sided, record.unlit, record.metallic, record.roughness,
               record.metallic_roughness_texture, record.normal_texture, record.normal_scale,
               record.occlusion_texture, record.occlusion_strength, record.emissive,
               record.emissive_texture);
    } else if constexpr (std::same_as<Type, TextureData>) {
        stream(record.width, record.height, record.pixels, record.high_range);
    } else if constexpr (std::same_as<Type, SkinJoint>) {
        stream(record.path, record.inverse_bind, record.parent);
    } else if constexpr (std::same_as<Type, SkinData>) {
        stream(record.joints);
    } else if constexpr (std::same_as<Type, AnimationChannel>) {
        stream(record.node, record.property, record.rest);
    } else if constexpr (std::same_as<Type, AnimationTrack>) {
        stream(record.channel, record.interpolation, record.times, record.values);
    } else if constexpr (std::same_as<Type, AnimationClip>) {
        stream(record.name, record.seconds, record.tracks);
    } else if constexpr (std::same_as<Type, AnimationData>) {
        stream(record.nodes, record.channels, record.clips);
    } else if constexpr (std::same_as<Type, ModelData>) {
        stream(record.prefab, record.top_nodes, record.meshes, record.materials, record.textures,
               record.skins, record.animation);
    } else {
        stream(record.inputs, record.warnings, record.model);
    }
}

class Writer {
public:
    explicit Writer(std::string& bytes) : bytes_{bytes} {}

    void operator()(const auto&... values) { (write(values), ...); }

private:
    void write(bool flag) { write(static_cast<std::uint8_t>(flag)); }

    template <typename T>
    void write(const std::optional<T>& value) {
        write(value.has_value());
        if (value) {
            write(*value);
        }
    }

    template <typename T>
    void write(const T& value) {
        if constexpr (Plain<T>) {
            bytes_.append(reinterpret_cast<const char*>(&value), sizeof(T));
        } else if constexpr (List<T>) {
            write_list(value);
        } else {
            transfer_fields(*this, value);
        }
    }

    template <List T>
    void write_list(const T& list) {
        write(static_cast<std::uint64_t>(list.size()));
        if constexpr (Plain<typename T::value_type>) {
            bytes_.append(reinterpret_cast<const char*>(list.data()),
                          list.size() * sizeof(list[0]));
        } else {
            for (const auto& element : list) {
                write(element);
            }
        }
    }

    std::string& bytes_;
};

class Reader {
public:
    explicit Reader(std::string_view bytes) : rest_{bytes} {}

    void operator()(auto&... values) { (read(values), ...); }

    template <typename T>
    T next() {
        T value{};
        read(value);
        return value;
    }

    [[nodiscard]] std::string_view rest() const { return rest_; }

private:
    void read(bool& flag) { flag = next<std::uint8_t>() != 0; }

    template <typename T>
    void read(std::optional<T>& value) {
        if (next<bool>()) {
            read(value.emplace());
        }
    }

    template <typename T>
    void read(T& value) {
        if constexpr (Plain<T>) {
            take(&value, sizeof(T));
        } else if constexpr (List<T>) {
            read_list(value);
        } else {
            transfer_fields(*this, value);
        }
    }

    // Nothing is allocated on the word of a count alone.
    template <List T>
    void read_list(T& list) {
        const auto count = next<std::uint64_t>();
        if constexpr (Plain<typename T::value_type>) {
            require(count <= rest_.size() / sizeof(list[0]), "it ends early");
            list.resize(count);
            take(list.data(), count * sizeof(list[0]));
        } else {
            while (list.size() < count) {
                read(list.emplace_back());
            }
        }
    }

    void take(void* destination, std::size_t size) {
        require(size <= rest_.size(), "it ends early");
        rest_.remove_prefix(rest_.copy(static_cast<char*>(destination), size));
    }

    std::string_view rest_;
};

}  // namespace

std::string encode(const BakedModel& baked) {
    std::string bytes{magic};
    Writer{bytes}(format_version, std::uint64_t{0}, baked);
    const std::uint64_t checksum =
        fingerprint_of_bytes(std::string_view{bytes}.substr(header_size));
    std::memcpy(&bytes[header_size - sizeof(checksum)], &checksum, sizeof(checksum));
    return bytes;
}

BakedModel decode(std::string_view bytes) {
    require(bytes.starts_with(magic), "it is not a baked model");
    Reader reader{bytes.substr(magic.size())};
    if (const auto version = reader.next<std::uint32_t>(); version != format_version) {
        throw BadBakedModel{
            fmt::format("it has format {}, and this Troupe reads {}", version, format_version)};
    }
    const auto checksum = reader.next<std::uint64_t>();
    require(checksum == fingerprint_of_bytes(reader.rest()), "its checksum is wrong");
    auto baked = reader.next<BakedModel>();
    require(reader.rest().empty(), "something follows its end");
    check_model(baked.model);
    return baked;
}

}  // namespace troupe::assets

#include "assets/baked_model.hpp"

#include "assets/fingerprint.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstring>

namespace troupe::assets {
namespace {

constexpr std::string_view magic = "TROUPE-BAKED";
constexpr std::uint32_t format_version = 1;
constexpr std::size_t header_size = magic.size() + sizeof(format_version) + sizeof(std::uint64_t);

static_assert(std::endian::native == std::endian::little,
              "arrays are copied as they lie in memory");
static_assert(sizeof(Vertex) == 12 * sizeof(float), "a new Vertex needs a new format_version");

/// Any bytes are a value of such a type, so it is copied whole.
template <typename T>
concept Plain = (std::is_arithmetic_v<T> && !std::same_as<T, bool>) || std::same_as<T, AlphaMode> ||
                std::same_as<T, Vertex> || std::same_as<T, glm::vec4>;

template <typename T>
concept List = requires(T list) { list.resize(0); };

/// The one statement of the layout, for both reading and writing.
template <typename Stream, typename Record>
void transfer_fields(Stream& stream, Record& record) {
    using Type = std::remove_const_t<Record>;
    if constexpr (std::same_as<Type, Input>) {
        stream(record.path, record.fingerprint);
    } else if constexpr (std::same_as<Type, MeshData>) {
        stream(record.vertices, record.indices, record.material);
    } else if constexpr (std::same_as<Type, MaterialData>) {
        stream(record.base_color, record.base_color_texture, record.alpha_mode, record.alpha_cutoff,
               record.double_sided);
    } else if constexpr (std::same_as<Type, TextureData>) {
        stream(record.width, record.height, record.pixels);
    } else if constexpr (std::same_as<Type, ModelData>) {
        stream(record.prefab, record.top_nodes, record.meshes, record.materials, record.textures);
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

    void write(const std::optional<std::uint32_t>& index) {
        (*this)(index.has_value(), index.value_or(0));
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

void require(bool holds, const char* otherwise) {
    if (!holds) {
        throw BadBakedModel{otherwise};
    }
}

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

    void read(std::optional<std::uint32_t>& index) {
        const bool present = next<bool>();
        const auto value = next<std::uint32_t>();
        index = present ? std::optional{value} : std::nullopt;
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

template <glm::length_t Size>
bool finite(const glm::vec<Size, float>& vector) {
    bool all = true;
    for (glm::length_t i = 0; i < Size; ++i) {
        all &= std::isfinite(vector[i]);
    }
    return all;
}

void check(const MeshData& mesh, const ModelData& model) {
    const auto is_vertex = [&](std::uint32_t index) { return index < mesh.vertices.size(); };
    const auto is_finite = [](const Vertex& vertex) {
        return finite(vertex.position) && finite(vertex.normal) && finite(vertex.uv) &&
               finite(vertex.color);
    };
    require(mesh.material < model.materials.size(), "a mesh names a material that is not there");
    require(mesh.indices.size() % 3 == 0, "a mesh ends in the middle of a triangle");
    require(std::ranges::all_of(mesh.indices, is_vertex), "a triangle names a missing vertex");
    require(std::ranges::all_of(mesh.vertices, is_finite), "a vertex is not finite");
}

void check(const ModelData& model) {
    for (const MeshData& mesh : model.meshes) {
        check(mesh, model);
    }
    for (const MaterialData& material : model.materials) {
        require(
            !material.base_color_texture || *material.base_color_texture < model.textures.size(),
            "a material names a texture that is not there");
        require(material.alpha_mode <= AlphaMode::blend, "a material has an unknown alpha mode");
        require(finite(material.base_color) && std::isfinite(material.alpha_cutoff),
                "a material is not finite");
    }
    for (const TextureData& texture : model.textures) {
        const std::uint64_t area = std::uint64_t{texture.width} * texture.height;
        require(area > 0 && texture.pixels.size() % 4 == 0 && texture.pixels.size() / 4 == area,
                "a texture's pixels do not match its size");
    }
}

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
    check(baked.model);
    return baked;
}

}  // namespace troupe::assets

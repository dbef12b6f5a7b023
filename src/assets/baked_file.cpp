#include "baked_file.hpp"

#include "assets/fingerprint.hpp"
#include "assets/model_checks.hpp"

#include <troupe/ext/file_names.hpp>
#include <troupe/ext/files.hpp>

#include <fmt/core.h>

namespace troupe::assets {
namespace {

namespace fs = std::filesystem;

bool has_baked_magic(const fs::path& file) {
    return ext::try_read_file(file, {.max_bytes = magic.size()}) == magic;
}

}  // namespace

std::optional<AssetKind> kind_by_ending(const fs::path& file) {
    if (ext::has_ending(file, ext::model_endings)) {
        return AssetKind::model;
    }
    return ext::has_ending(file, ext::picture_endings) ? std::optional{AssetKind::picture}
                                                       : std::nullopt;
}

std::string encode_baked_file(const fs::path& source, AssetKind kind, ModelData data) {
    BakedModel baked{.inputs = {}, .warnings = {}, .model = std::move(data)};
    if (kind == AssetKind::picture) {
        baked.inputs.push_back({ext::name_of(source.filename()), fingerprint_at(source)});
    }
    return encode(baked);
}

std::optional<BakedModel> read_baked_file(const fs::path& file, AssetKind kind) {
    const bool picture = kind == AssetKind::picture;
    const fs::path holder = picture ? fs::path{file}.concat(baked_picture_ending) : file;
    if (!has_baked_magic(holder)) {
        return std::nullopt;
    }
    try {
        BakedModel baked = decode(ext::try_read_file(holder).value_or(""));
        require(!picture || (baked.inputs.size() == 1 && baked.model.textures.size() == 1),
                "it is not a picture");
        if (picture && baked.inputs.front().fingerprint != fingerprint_at(file)) {
            return std::nullopt;
        }
        return baked;
    } catch (const BadBakedModel& error) {
        throw std::runtime_error{fmt::format("the baked file {} is unusable, as {}; bake it again",
                                             ext::name_of(holder.filename()), error.what())};
    }
}

}  // namespace troupe::assets

#include "baked_file.hpp"

#include "assets/fingerprint.hpp"
#include "assets/model_checks.hpp"
#include "assets/picture_file.hpp"
#include "packed_textures.hpp"

#include <troupe/ext/file_names.hpp>
#include <troupe/ext/files.hpp>

#include <fmt/core.h>

namespace troupe::assets {
namespace {

namespace fs = std::filesystem;

bool has_baked_magic(const fs::path& file) {
    return ext::try_read_file(file, {.max_bytes = magic.size()}) == magic;
}

/// Returns false if the picture has changed since it was baked.
bool complete_picture(BakedModel& baked, const fs::path& file) {
    require(baked.inputs.size() == 1 && baked.model.textures.size() <= 1, "it is not a picture");
    const std::string source = ext::try_read_file(file).value_or("");
    if (baked.inputs.front().fingerprint != fingerprint_of_bytes(source)) {
        return false;
    }
    if (baked.model.textures.empty()) {
        baked.model.textures.push_back(unpack_picture(source));
    }
    return true;
}

}  // namespace

std::optional<AssetKind> kind_by_ending(const fs::path& file) {
    if (ext::has_ending(file, ext::model_endings)) {
        return AssetKind::model;
    }
    return ext::has_ending(file, ext::picture_endings) ? std::optional{AssetKind::picture}
                                                       : std::nullopt;
}

std::string encode_baked_file(const fs::path& source, AssetKind kind, BakedModel baked) {
    baked.inputs.clear();
    baked.warnings.clear();
    if (kind == AssetKind::picture) {
        const std::string bytes = ext::read_file(source);
        baked.inputs.push_back({ext::name_of(source.filename()), fingerprint_of_bytes(bytes)});
        if (is_compact_picture(bytes)) {
            baked.model.textures.clear();
        }
    }
    pack_textures(baked);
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
        if (picture && !complete_picture(baked, file)) {
            return std::nullopt;
        }
        return baked;
    } catch (const BadBakedModel& error) {
        throw std::runtime_error{fmt::format("the baked file {} is unusable, as {}; bake it again",
                                             ext::name_of(holder.filename()), error.what())};
    }
}

}  // namespace troupe::assets

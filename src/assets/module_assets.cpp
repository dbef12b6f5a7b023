#include "module_assets.hpp"

#include "assets/fingerprint.hpp"
#include "baked_file.hpp"

#include <troupe/ext/files.hpp>

#include <fmt/core.h>

#include <filesystem>

namespace troupe::assets {

namespace {

using Loaded = scene::AssetStore::Loaded;

constexpr const char* foreign_exception = "an exception that is not a std::exception";

class TrackingSource final : public ext::AssetSource {
public:
    explicit TrackingSource(Loaded& loaded) : loaded_{loaded} {}

    [[nodiscard]] const std::string& path() const override { return loaded_.file; }
    [[nodiscard]] std::string read(std::string_view name) override {
        const std::filesystem::path own = loaded_.file;
        const std::filesystem::path file =
            name.empty() ? own : (own.parent_path() / name).lexically_normal();
        if (std::ranges::find(loaded_.inputs, file.native()) == loaded_.inputs.end()) {
            loaded_.inputs.push_back(file);
        }
        return ext::read_file(file);
    }
    void warn(std::string text) override { loaded_.warnings.push_back(std::move(text)); }

private:
    Loaded& loaded_;
};

/// Nothing if the file has no baked form, or has changed since it was baked.
std::optional<std::string> baked_form_of(const std::string& file) {
    const std::string beside = file + std::string{baked_picture_ending};
    if (std::error_code absent; !std::filesystem::is_regular_file(beside, absent)) {
        return std::nullopt;
    }
    BakedModel baked = decode(ext::read_file(beside));
    const bool is_current =
        baked.inputs.size() == 1 && baked.inputs.front().fingerprint == fingerprint_at(file);
    return is_current ? std::optional{std::move(baked.model.prefab)} : std::nullopt;
}

}  // namespace

Loaded load_module_asset(const ext::AnyAssetKind& kind, const std::string& file) {
    Loaded loaded{.file = file, .kind = kind.kind_name(), .inputs = {file}};
    try {
        TrackingSource source{loaded};
        const std::optional<std::string> baked = baked_form_of(file);
        loaded.data = baked ? kind.load_baked_any(*baked) : kind.load_any(source);
    } catch (const BadBakedModel& error) {
        throw Error{fmt::format("cannot load {}: its baked form is unusable, as {}; bake it again",
                                file, error.what())};
    } catch (const std::exception& error) {
        throw Error{fmt::format("cannot load {}: {}", file, error.what())};
    } catch (...) {
        throw Error{fmt::format("cannot load {}: {}", file, foreign_exception)};
    }
    return loaded;
}

scene::AssetStore::Baked bake_module_asset(const ext::AnyAssetKind& kind, const std::string& file) {
    Loaded loaded = load_module_asset(kind, file);
    scene::AssetStore::Baked baked{.bytes = {},
                                   .ending = std::string{baked_picture_ending},
                                   .inputs = std::move(loaded.inputs)};
    std::optional<std::string> bytes;
    try {
        bytes = kind.bake_any(loaded.data.get());
    } catch (const std::exception& error) {
        throw Error{fmt::format("cannot bake {}: {}", file, error.what())};
    } catch (...) {
        throw Error{fmt::format("cannot bake {}: {}", file, foreign_exception)};
    }
    if (bytes) {
        BakedModel holder;
        holder.model.prefab = std::move(*bytes);
        baked.bytes = encode_baked_file(file, AssetKind::picture, std::move(holder));
    }
    return baked;
}

}  // namespace troupe::assets

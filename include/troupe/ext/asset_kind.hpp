#pragma once

// A module can add a kind of asset. Its files are then shared, freed, loaded in the background,
// watched and baked as models and pictures are.
//
//     class Poems : public ext::AssetKind<Poem> {
//     public:
//         static void describe(SubsystemType<Poems>& type) { describe_kind(type.name("poems")); }
//         std::vector<std::string> endings() const override { return {".poem"}; }
//         Poem load(ext::AssetSource& source) const override { return parse(source.read()); }
//     };
//
// A behaviour calls `get` in the setter of an `AssetPath` property. Live reload calls that setter
// again when the file has changed.

#include <troupe/assets/assets.hpp>
#include <troupe/core/error.hpp>
#include <troupe/ext/actors.hpp>
#include <troupe/ext/interfaces.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::ext {

/// Gives an asset's loader its files, and notes which they are, so that they are watched and baked.
class AssetSource {
public:
    /// The full path of the asset's own file.
    [[nodiscard]] virtual const std::string& path() const = 0;
    /// The bytes of that file, or of one whose name is relative to its folder. Throws `Error`.
    [[nodiscard]] virtual std::string read(std::string_view name = {}) = 0;
    virtual void warn(std::string text) = 0;

protected:
    ~AssetSource() = default;
};

/// A kind of asset, without its C++ type. `AssetKind` implements it.
class AnyAssetKind {
public:
    /// The endings of its files' names, in lower case and with the dot.
    [[nodiscard]] virtual std::vector<std::string> endings() const = 0;

    [[nodiscard]] virtual const std::string& kind_name() const = 0;
    [[nodiscard]] virtual std::shared_ptr<const void> load_any(AssetSource& source) const = 0;
    [[nodiscard]] virtual std::optional<std::string> bake_any(const void* asset) const = 0;
    [[nodiscard]] virtual std::shared_ptr<const void> load_baked_any(
        std::string_view bytes) const = 0;

protected:
    ~AnyAssetKind() = default;
};

/// What `AssetKind::get` does.
[[nodiscard]] std::shared_ptr<const void> load_asset(World& world, const AnyAssetKind& kind,
                                                     const AssetPath& file);

/// The base of a subsystem that loads files as `T`s. Its virtual functions are called from any
/// thread, so they must not touch the world. An exception from them is an error in the file.
template <class T>
class AssetKind : public Subsystem, public AnyAssetKind {
public:
    /// Loads the file the first time that it is asked for, and gives the same data for as long as
    /// someone keeps the pointer. Any thread may call it. Throws `Error`, naming the file.
    [[nodiscard]] std::shared_ptr<const T> get(const AssetPath& file) const {
        return std::static_pointer_cast<const T>(load_asset(world(), *this, file));
    }

protected:
    /// Call it in `describe`.
    template <class Self>
    static void describe_kind(SubsystemType<Self>& type) {
        type.template needs<Assets>();
        provides<AnyAssetKind>(type);
    }

    [[nodiscard]] virtual T load(AssetSource& source) const = 0;
    /// Override these two to give baked folders a form that loads faster. Without them, `bake`
    /// copies the files that `load` read.
    [[nodiscard]] virtual std::optional<std::string> bake(const T& /*asset*/) const {
        return std::nullopt;
    }
    [[nodiscard]] virtual T load_baked(std::string_view /*bytes*/) const {
        throw Error{"this kind of asset has no baked form"};
    }

private:
    [[nodiscard]] const std::string& kind_name() const final { return type_of(*this).name; }
    [[nodiscard]] std::shared_ptr<const void> load_any(AssetSource& source) const final {
        return std::make_shared<const T>(load(source));
    }
    [[nodiscard]] std::optional<std::string> bake_any(const void* asset) const final {
        return bake(*static_cast<const T*>(asset));
    }
    [[nodiscard]] std::shared_ptr<const void> load_baked_any(std::string_view bytes) const final {
        return std::make_shared<const T>(load_baked(bytes));
    }
};

}  // namespace troupe::ext

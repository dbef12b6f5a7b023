#pragma once

// A module can add a kind of asset. Files of that kind are then shared, freed, loaded in the
// background, watched and baked in the same way as models and pictures.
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
#include <troupe/core/compiler.hpp>
#include <troupe/core/error.hpp>
#include <troupe/ext/actors.hpp>
#include <troupe/ext/interfaces.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::ext {

/// Reads files for an asset's loader, and records their names so that they are watched and baked.
class TROUPE_API AssetSource {
public:
    /// The full path of the asset's own file.
    [[nodiscard]] virtual const std::string& path() const = 0;
    /// Returns the bytes of the asset's own file, or of the file `name`, which is relative to the
    /// asset's folder. Throws `Error`.
    [[nodiscard]] virtual std::string read(std::string_view name = {}) = 0;
    virtual void warn(std::string text) = 0;

protected:
    ~AssetSource() = default;
};

/// The type-erased interface that `AssetKind` implements.
class TROUPE_API AnyAssetKind {
public:
    /// The file extensions of this kind, in lower case and with the dot.
    [[nodiscard]] virtual std::vector<std::string> endings() const = 0;

    [[nodiscard]] virtual const std::string& kind_name() const = 0;
    [[nodiscard]] virtual std::shared_ptr<const void> load_any(AssetSource& source) const = 0;
    [[nodiscard]] virtual std::optional<std::string> bake_any(const void* asset) const = 0;
    [[nodiscard]] virtual std::shared_ptr<const void> load_baked_any(
        std::string_view bytes) const = 0;

protected:
    ~AnyAssetKind() = default;
};

/// Implements `AssetKind::get`.
[[nodiscard]] TROUPE_API std::shared_ptr<const void> load_asset(World& world,
                                                                const AnyAssetKind& kind,
                                                                const AssetPath& file);

/// The base class of a subsystem that loads files as `T`s. Its virtual functions are called from
/// any thread, so they must not touch the world. An exception from one of them is reported as an
/// error in the file.
template <class T>
class AssetKind : public Subsystem, public AnyAssetKind {
public:
    /// Loads the file on first use, and returns the same data for as long as any caller keeps the
    /// pointer. Safe to call from any thread. Throws an `Error` that names the file.
    [[nodiscard]] std::shared_ptr<const T> get(const AssetPath& file) const {
        return std::static_pointer_cast<const T>(load_asset(world(), *this, file));
    }

protected:
    /// Call this from the subclass's `describe`.
    template <class Self>
    static void describe_kind(SubsystemType<Self>& type) {
        type.template needs<Assets>();
        provides<AnyAssetKind>(type);
    }

    [[nodiscard]] virtual T load(AssetSource& source) const = 0;
    /// Override `bake` and `load_baked` to store a faster-loading form in baked folders. By
    /// default, baking copies the files that `load` read.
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

#pragma once

#include <troupe/core/asset_path.hpp>
#include <troupe/core/compiler.hpp>
#include <troupe/core/describe.hpp>
#include <troupe/ext/drawable.hpp>
#include <troupe/visuals/primitive.hpp>

namespace troupe {

/// Draws a primitive or one part of a model at its actor's pose. A visual uses the inherited
/// `visible`, `color`, `opacity` and `cutout`, and ignores `enabled`.
///
/// A setter throws `Error`, and changes nothing, for a model that cannot be loaded or a part or
/// a variant that the model lacks.
class TROUPE_API Visual : public Behaviour {
public:
    static void describe(BehaviourType<Visual>& type);

    /// What is drawn while there is no `file`.
    [[nodiscard]] Primitive mesh() const { return settings_.mesh; }
    void set_mesh(Primitive mesh);

    /// A model, and which of its meshes. `Model` fills these in for each of its nodes.
    [[nodiscard]] const AssetPath& file() const { return settings_.file; }
    void set_file(AssetPath file);
    [[nodiscard]] std::uint32_t part() const { return settings_.part; }
    void set_part(std::uint32_t part);

    /// False shows the colour as it is, as for a lamp or a sun.
    [[nodiscard]] bool lit() const { return settings_.lit; }
    void set_lit(bool lit);

    /// Whether a lit, opaque visual casts shadows. It receives them either way.
    [[nodiscard]] bool shadows() const { return settings_.shadows; }
    void set_shadows(bool shadows);

    /// One of the model's named sets of materials, or empty for its usual materials.
    [[nodiscard]] const std::string& variant() const { return settings_.variant; }
    void set_variant(std::string variant);

    void start() override;
    void stop() override;

private:
    struct Settings {
        Primitive mesh = Primitive::box;
        bool lit = true;
        bool shadows = true;
        std::uint32_t part = 0;
        AssetPath file{};
        std::string variant{};
    };

    template <class T>
    void change(T Settings::* field, T value);
    void show(const Settings& settings);
    void check(Findings& findings) const;

    Settings settings_;
    bool running_ = false;
    ext::Drawable drawable_;
};

}  // namespace troupe

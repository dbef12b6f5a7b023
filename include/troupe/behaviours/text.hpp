#pragma once

// A scene names a catalog for each language, and its labels and controls name keys:
//
//     "subsystems": { "text": { "catalogs": { "en": "en.json", "de": "de.json" } } },
//     ...
//     { "type": "Label", "key": "coins", "values": { "count": 3 } }

#include <troupe/core/describe.hpp>
#include <troupe/ext/asset_kind.hpp>
#include <troupe/text/font.hpp>

#include <map>

namespace troupe::text {

class Catalog;

/// What stands for each "{name}" in a translated text. The one named "count" chooses a plural.
using Values = std::map<std::string, Value>;

/// The subsystem `@text`, which translates texts and loads fonts.
class TROUPE_API Text final : public ext::AssetKind<Font> {
public:
    using Files = std::map<std::string, AssetPath>;

    static void describe(SubsystemType<Text>& type);

    [[nodiscard]] const std::string& language() const { return fonts_->language; }
    void set_language(const std::string& language);
    /// The language whose catalog gives the keys that another lacks.
    [[nodiscard]] const std::string& fallback() const { return fallback_; }
    void set_fallback(const std::string& language);
    /// By language. The setters throw `Error`, and change nothing, for a faulty file.
    [[nodiscard]] const Files& catalogs() const { return catalog_files_; }
    void set_catalogs(Files files);
    [[nodiscard]] const std::vector<AssetPath>& font_files() const { return font_files_; }
    void set_font_files(std::vector<AssetPath> files);

    /// The key's text in the current language, or the key itself if no catalog has it.
    [[nodiscard]] std::string translate(const std::string& key, const Values& values = {}) const;
    /// What a label or a control shows, as markup: the key's text, or else `text`, or else the key.
    [[nodiscard]] std::string markup_for(const std::string& key, const Values& values,
                                         const std::string& text) const;
    /// Reports a key that the catalogs lack, or whose text names a value that is not given.
    void check_key(const std::string& key, const Values& values, std::string_view property,
                   Findings& findings) const;

    /// The pointer changes whenever the language, a catalog or a font does. No lane may be running.
    [[nodiscard]] const std::shared_ptr<const Fonts>& fonts();
    /// The keys of all the catalogs, as `FieldOptions::names` wants them.
    [[nodiscard]] static std::optional<std::vector<std::string>> keys(World& world, Actor actor);

    [[nodiscard]] std::vector<std::string> endings() const override;
    /// Adds "text" to each actor whose `Label` has a key.
    void dump(Actor actor, Value::Map& entries) override;

private:
    [[nodiscard]] Font load(ext::AssetSource& source) const override;
    /// `quote` is applied to each value's text.
    [[nodiscard]] std::optional<std::string> look_up(const std::string& key, const Values& values,
                                                     std::string (*quote)(std::string_view)) const;
    void check(Findings& findings) const;
    void change_fonts(const auto& change);

    std::string fallback_ = "en";
    Files catalog_files_;
    std::map<std::string, std::shared_ptr<const Catalog>> catalogs_;
    std::vector<AssetPath> font_files_;
    std::shared_ptr<const Fonts> fonts_ = std::make_shared<Fonts>(Fonts{.language = "en"});
    bool knows_spare_fonts_ = false;
};

}  // namespace troupe::text

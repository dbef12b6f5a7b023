#include <troupe/behaviours/text.hpp>

#include "catalog.hpp"

#include <troupe/behaviours/label.hpp>
#include <troupe/ext/files.hpp>
#include <troupe/ext/functions.hpp>
#include <troupe/ext/roles.hpp>
#include <troupe/ext/scenes.hpp>
#include <troupe/ext/text.hpp>
#include <troupe/text/typesetting.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace troupe::text {
namespace {

/// The spare fonts of the baked folder that holds the scene, if one does.
std::vector<std::string> baked_fonts_for(const std::filesystem::path& scene) {
    std::vector<std::string> files;
    for (auto folder = scene.parent_path(); files.empty() && folder.has_relative_path();
         folder = folder.parent_path()) {
        for (int number = 1; ext::stamp_of(folder / baked_font_name(number)).size >= 0; ++number) {
            files.push_back(ext::name_of(folder / baked_font_name(number)));
        }
    }
    return files;
}

/// "pt-BR", then "pt".
std::vector<std::string> with_parents(std::string language) {
    std::vector<std::string> all{language};
    for (std::size_t cut = 0; (cut = language.find_last_of("-_")) != std::string::npos;) {
        all.push_back(language.erase(cut));
    }
    return all;
}

}  // namespace

void Text::describe(SubsystemType<Text>& type) {
    describe_kind(type);
    type.name("text")
        .doc("Translates the keys of labels and controls, and holds the game's fonts.")
        .property("language", &Text::language, &Text::set_language,
                  {.doc = R"(A tag such as "de" or "pt-BR")"})
        .property("fallback", &Text::fallback, &Text::set_fallback,
                  {.doc = "The language whose catalog gives the keys that another lacks"})
        .property("catalogs", &Text::catalogs, &Text::set_catalogs,
                  {.doc = "For each language, a JSON file of keys and texts"})
        .property("fonts", &Text::font_files, &Text::set_font_files,
                  {.doc = "Font files, which are tried in order before DejaVu Sans"})
        .checks<&Text::check>();
    ext::mark_dumps_only_once_started(type);
    ext::expose<&Text::translate>(type, "translate(key, values?)",
                                  "A key's text in the current language");
}

void Text::change_fonts(const auto& change) {
    auto changed = std::make_shared<Fonts>(*fonts_);
    change(*changed);
    fonts_ = std::move(changed);
}

const std::shared_ptr<const Fonts>& Text::fonts() {
    // The subsystem may have started before the world knew its scene.
    if (!knows_spare_fonts_ && !ext::scene_file(world()).empty()) {
        knows_spare_fonts_ = true;
        change_fonts([this](Fonts& fonts) {
            for (const std::string& file :
                 baked_fonts_for(ext::path_of(ext::scene_file(world())))) {
                fonts.spare.push_back(get({file}));
            }
        });
    }
    return fonts_;
}

void Text::set_language(const std::string& language) {
    if (language != fonts_->language) {
        change_fonts([&language](Fonts& fonts) { fonts.language = language; });
    }
}

void Text::set_fallback(const std::string& language) {
    fallback_ = language;
    change_fonts([](Fonts& /*fonts*/) {});
}

void Text::set_catalogs(Files files) {
    decltype(catalogs_) loaded;
    for (const auto& [language, file] : files) {
        if (!file.path.empty()) {
            loaded[language] = std::make_shared<Catalog>(file.path);
        }
    }
    catalogs_ = std::move(loaded);
    catalog_files_ = std::move(files);
    change_fonts([](Fonts& /*fonts*/) {});
}

void Text::set_font_files(std::vector<AssetPath> files) {
    change_fonts([&](Fonts& fonts) {
        fonts.own.clear();
        for (const AssetPath& file : files) {
            if (!file.path.empty()) {
                fonts.own.push_back(get(file));
            }
        }
    });
    font_files_ = std::move(files);
}

std::vector<std::string> Text::endings() const {
    return {font_endings.begin(), font_endings.end()};
}

Font Text::load(ext::AssetSource& source) const {
    return Font{source.read()};
}

std::optional<std::string> Text::look_up(const std::string& key, const Values& values,
                                         std::string (*quote)(std::string_view)) const {
    for (const std::string& wanted : {language(), fallback_}) {
        for (const std::string& name : with_parents(wanted)) {
            const auto catalog = catalogs_.find(name);
            if (catalog != catalogs_.end() && catalog->second->entries().contains(key)) {
                return fill_in(catalog->second->entries().at(key), values, wanted, quote);
            }
        }
    }
    return std::nullopt;
}

std::string Text::translate(const std::string& key, const Values& values) const {
    return look_up(key, values, [](std::string_view text) { return std::string{text}; })
        .value_or(key);
}

std::string Text::markup_for(const std::string& key, const Values& values,
                             const std::string& text) const {
    return key.empty() ? text
                       : look_up(key, values, escape_markup).value_or(text.empty() ? key : text);
}

std::optional<std::vector<std::string>> Text::keys(World& world, Actor /*actor*/) {
    std::set<std::string> all;
    for (const auto& [language, catalog] : world.subsystem<Text>().catalogs_) {
        const auto own = std::views::keys(catalog->entries());
        all.insert(own.begin(), own.end());
    }
    return std::vector<std::string>{all.begin(), all.end()};
}

void Text::check_key(const std::string& key, const Values& values, std::string_view property,
                     Findings& findings) const {
    if (key.empty() || (catalogs_.empty() && !findings.placed())) {
        return;
    }
    std::set<std::string> needed;
    bool is_known = false;
    for (const auto& [language, catalog] : catalogs_) {
        if (const auto found = catalog->entries().find(key); found != catalog->entries().end()) {
            is_known = true;
            needed.merge(names_in(found->second));
        }
    }
    if (!is_known) {
        const std::vector<std::string> known = keys(world(), {}).value();
        findings.error(
            fmt::format(
                R"(no catalog of @text has the key "{}"{})", key,
                ext::suggestion(key, std::vector<std::string_view>{known.begin(), known.end()})),
            property);
    }
    for (const std::string& name : needed) {
        if (!values.contains(name)) {
            findings.warn(fmt::format(R"(the text of "{}" needs "{}" in "values")", key, name),
                          property);
        }
    }
    if (const auto count = values.find("count");
        count != values.end() && std::holds_alternative<std::string>(count->second.data())) {
        findings.warn(R"("count" chooses a plural only if it is a number, not a text)", "values");
    }
}

void Text::check(Findings& findings) const {
    const auto has = [this](const std::string& language, const std::string* key) {
        return std::ranges::any_of(with_parents(language), [&](const std::string& name) {
            const auto found = catalogs_.find(name);
            return found != catalogs_.end() &&
                   (key == nullptr || found->second->entries().contains(*key));
        });
    };
    if (!catalogs_.empty() && !has(language(), nullptr)) {
        findings.warn(fmt::format(R"(there is no catalog for the language "{}")", language()),
                      "language");
    }
    const std::vector<std::string> all = keys(world(), {}).value();
    for (const std::string& language : std::views::keys(catalogs_)) {
        std::vector<std::string> missing;
        std::ranges::copy_if(all, std::back_inserter(missing),
                             [&](const std::string& key) { return !has(language, &key); });
        for (const std::string& slip : catalogs_.at(language)->slips()) {
            findings.warn(slip, "catalogs");
        }
        if (!missing.empty()) {
            findings.warn(fmt::format(R"(the catalog for "{}" lacks "{}")", language,
                                      fmt::join(missing, R"(", ")")),
                          "catalogs");
        }
    }
}

void Text::dump(Actor actor, Value::Map& entries) {
    if (const Label* label = actor.get<Label>(); label != nullptr && !label->key.empty()) {
        entries.emplace_back("text", label->shown_text());
    }
}

}  // namespace troupe::text

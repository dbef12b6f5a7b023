#include "machine_fonts.hpp"

#include "face.hpp"

#include <troupe/core/error.hpp>

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <map>
#include <optional>
#include <span>

namespace troupe::text {
namespace {

const FcChar8* as_fontconfig(const char* text) {
    return reinterpret_cast<const FcChar8*>(text);
}

class MachineFonts {
public:
    MachineFont find(std::u32string_view characters, bool colored, const std::string& language) {
        const std::lock_guard lock{mutex_};
        for (FcPattern* candidate : in_order(colored, language)) {
            FcCharSet* covered = nullptr;
            FcChar8* file = nullptr;
            int index = 0;
            FcPatternGetInteger(candidate, FC_INDEX, 0, &index);
            if (FcPatternGetCharSet(candidate, FC_CHARSET, 0, &covered) != FcResultMatch ||
                FcPatternGetString(candidate, FC_FILE, 0, &file) != FcResultMatch ||
                !std::ranges::all_of(characters, [covered](char32_t each) {
                    return FcCharSetHasChar(covered, each) != 0;
                })) {
                continue;
            }
            // The upper half of the index names an instance of a variable font.
            const std::string name = reinterpret_cast<const char*>(file);
            const Font* font = load(name, static_cast<std::uint16_t>(index));
            if (font != nullptr && (font->face().colored || !colored)) {
                return {font, name};
            }
        }
        return {};
    }

private:
    std::span<FcPattern*> in_order(bool colored, const std::string& language) {
        auto& sorted = sorted_[{colored, language}];
        if (!sorted && config_) {
            const Owned<FcPattern, FcPatternDestroy> wish{FcPatternCreate()};
            FcPatternAddString(wish.get(), FC_FAMILY,
                               as_fontconfig(colored ? "emoji" : "sans-serif"));
            FcPatternAddBool(wish.get(), FC_COLOR, colored ? FcTrue : FcFalse);
            if (!language.empty()) {
                FcPatternAddString(wish.get(), FC_LANG, as_fontconfig(language.c_str()));
            }
            FcConfigSubstitute(config_.get(), wish.get(), FcMatchPattern);
            FcDefaultSubstitute(wish.get());
            FcResult result{};
            sorted.reset(FcFontSort(config_.get(), wish.get(), FcFalse, nullptr, &result));
        }
        return sorted ? std::span{sorted->fonts, static_cast<std::size_t>(sorted->nfont)}
                      : std::span<FcPattern*>{};
    }

    const Font* load(const std::string& file, unsigned index) {
        const auto [entry, is_new] = loaded_.try_emplace({file, index});
        if (is_new) {
            const std::shared_ptr<hb_blob_t> mapped{hb_blob_create_from_file(file.c_str()),
                                                    hb_blob_destroy};
            unsigned size = 0;
            const char* bytes = hb_blob_get_data(mapped.get(), &size);
            try {
                entry->second.emplace(std::string_view{bytes, size}, mapped, index);
            } catch (const Error&) {
                return nullptr;  // The game did not ask for this font, so the next will do.
            }
        }
        return entry->second ? &*entry->second : nullptr;
    }

    std::mutex mutex_;
    Owned<FcConfig, FcConfigDestroy> config_{FcInitLoadConfigAndFonts()};
    std::map<std::pair<bool, std::string>, Owned<FcFontSet, FcFontSetDestroy>> sorted_;
    std::map<std::pair<std::string, unsigned>, std::optional<Font>> loaded_;
};

}  // namespace

MachineFont find_machine_font(std::u32string_view characters, bool colored,
                              const std::string& language) {
    static MachineFonts fonts;
    return fonts.find(characters, colored, language);
}

}  // namespace troupe::text

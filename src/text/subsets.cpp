#include "text/subsets.hpp"

#include "base/unicode.hpp"
#include "face.hpp"
#include "font_choice.hpp"

#include <troupe/ext/text.hpp>
#include <troupe/text/unicode.hpp>

#include <hb-subset.h>

#include <algorithm>
#include <set>

namespace troupe::text {
namespace {

/// A font that cannot be cut is taken whole.
std::string subset_of(const Font& font, const std::string& characters) {
    const Owned<hb_subset_input_t, hb_subset_input_destroy> wanted{
        hb_subset_input_create_or_fail()};
    for (std::string_view rest = characters; !rest.empty();) {
        const base::Character next = base::first_character(rest);
        hb_set_add(hb_subset_input_unicode_set(wanted.get()), next.code);
        rest.remove_prefix(next.size);
    }
    // Shaping may use any feature, and the names hold the font's copyright and licence.
    for (const hb_subset_sets_t all : {HB_SUBSET_SETS_LAYOUT_FEATURE_TAG, HB_SUBSET_SETS_NAME_ID}) {
        hb_set_clear(hb_subset_input_set(wanted.get(), all));
        hb_set_invert(hb_subset_input_set(wanted.get(), all));
    }
    const Owned<hb_face_t, hb_face_destroy> cut{
        hb_subset_or_fail(hb_font_get_face(font.face().shaper.get()), wanted.get())};
    if (!cut) {
        return std::string{font.bytes()};
    }
    const Owned<hb_blob_t, hb_blob_destroy> blob{hb_face_reference_blob(cut.get())};
    unsigned size = 0;
    const char* bytes = hb_blob_get_data(blob.get(), &size);
    return {bytes, size};
}

}  // namespace

Subsets subsets_for(std::string_view text, std::vector<std::shared_ptr<const Font>> spare) {
    const Fonts fonts{.spare = std::move(spare)};
    const std::string valid = ext::valid_utf8(text);
    const std::vector<std::uint32_t> edges = boundaries(valid, Unit::character);
    std::set<std::string> seen;
    std::vector<std::pair<MachineFont, std::string>> uses;
    Subsets result;
    const Font* borrowed = nullptr;
    for (std::size_t index = 1; index < edges.size(); ++index) {
        const std::string cluster = valid.substr(edges[index - 1], edges[index] - edges[index - 1]);
        const FontWish wish{cluster};
        if (static_cast<unsigned char>(cluster.front()) < ' ' || !seen.insert(cluster).second ||
            own_font_for(wish, fonts) != nullptr) {
            continue;
        }
        const MachineFont found = other_font_for(wish, fonts, borrowed);
        borrowed = found.font;
        const auto use =
            std::ranges::find(uses, found.font, [](const auto& each) { return each.first.font; });
        if (found.font == nullptr) {
            result.missing += cluster;
        } else if (use == uses.end()) {
            uses.emplace_back(found, cluster);
        } else {
            use->second += cluster;
        }
    }
    for (const auto& [found, characters] : uses) {
        result.subsets.push_back({found.file, subset_of(*found.font, characters)});
    }
    return result;
}

}  // namespace troupe::text

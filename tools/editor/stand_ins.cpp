#include "stand_ins.hpp"

#include <boost/locale/encoding_utf.hpp>

#include <algorithm>

namespace troupe::editor {
namespace {

constexpr char32_t line_break = U'↵';
/// The stand-ins are rare ideographs, which the editor's font does not draw either. ImGui refuses
/// the private use range.
constexpr char32_t first_stand_in = 0x3400;
constexpr char32_t last_stand_in = 0x4DBF;

/// The original character of each stand-in that has been allocated.
std::u32string& originals() {
    static std::u32string all;
    return all;
}

char32_t original_of(char32_t character) {
    const char32_t place = character - first_stand_in;
    return character == line_break      ? U'\n'
           : place < originals().size() ? originals()[place]
                                        : character;
}

std::string with_each(std::string_view text, char32_t (*change)(char32_t)) {
    using boost::locale::conv::utf_to_utf;
    std::u32string characters = utf_to_utf<char32_t>(text.data(), text.data() + text.size());
    std::ranges::transform(characters, characters.begin(), change);
    return utf_to_utf<char>(characters);
}

}  // namespace

char32_t stand_in_for(char32_t character) {
    const bool is_lost =
        character < U' ' || character > 0xFFFF || (character >= 0xE000 && character <= 0xF8FF);
    const bool is_taken =
        character == line_break || (character >= first_stand_in && character <= last_stand_in);
    if (character == U'\n' || (!is_lost && !is_taken)) {
        return character == U'\n' ? line_break : character;
    }
    const std::size_t place = std::min(originals().find(character), originals().size());
    if (place > last_stand_in - first_stand_in) {
        return character;
    }
    if (place == originals().size()) {
        originals() += character;
    }
    return first_stand_in + place;
}

std::string with_stand_ins(std::string_view text) {
    return with_each(text, stand_in_for);
}

std::string without_stand_ins(std::string_view text) {
    return with_each(text, original_of);
}

}  // namespace troupe::editor

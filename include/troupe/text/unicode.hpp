#pragma once

// What Unicode and its locale data say of texts and languages. A language is a tag such as "pt-BR".

#include <troupe/core/compiler.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::text {

enum class Unit : std::uint8_t {
    character,  ///< As a reader sees it: a letter with its marks, or a whole emoji.
    word,
    line,  ///< As much as must stay on one line.
};

/// The byte offsets at which the text's units begin, and then its length.
[[nodiscard]] TROUPE_API std::vector<std::uint32_t> boundaries(std::string_view text, Unit unit,
                                                               const std::string& language = {});

[[nodiscard]] TROUPE_API bool is_right_to_left(const std::string& language);
/// "zero", "one", "two", "few", "many" or "other".
[[nodiscard]] TROUPE_API std::string plural_form(double count, const std::string& language);
/// In the language's digits and with its decimal mark, to three places at most.
[[nodiscard]] TROUPE_API std::string format_number(double number, const std::string& language);

}  // namespace troupe::text

#pragma once

#include <troupe/core/compiler.hpp>

// Helpers for text. All text in Troupe is UTF-8.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace troupe::ext {

/// What to do with a part of UTF-16 text that is no character.
enum class StrayUnits : std::uint8_t { refuse, replace };

/// Gives a file's text as UTF-8, without a byte-order mark. A file with the mark of UTF-16 is
/// converted, and any other is taken as UTF-8 and is not checked. Throws `Error` with the cause for
/// damaged UTF-16, for UTF-32, and for a file that starts with a NUL byte.
[[nodiscard]] TROUPE_API std::string decode_text(std::string bytes,
                                                 StrayUnits strays = StrayUnits::refuse);

/// Puts the replacement character, U+FFFD, where the text is not UTF-8.
[[nodiscard]] TROUPE_API std::string valid_utf8(std::string_view text);

/// The end of an error: `; did you mean "x"?` for the nearest of `names`, or else a list of them if
/// they are few.
[[nodiscard]] TROUPE_API std::string suggestion(std::string_view name,
                                                std::span<const std::string_view> names);

/// While this object exists, the C library formats numbers and compares text on this thread as in
/// the "C" locale, whatever locale the program has chosen.
class TROUPE_API ClassicLocale {
public:
    ClassicLocale();
    ClassicLocale(const ClassicLocale&) = delete;
    ClassicLocale& operator=(const ClassicLocale&) = delete;
    ~ClassicLocale();

private:
    void* outer_;
};

}  // namespace troupe::ext

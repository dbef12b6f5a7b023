#include <troupe/text/unicode.hpp>

#include "icu.hpp"

#include <unicode/ubrk.h>
#include <unicode/uloc.h>
#include <unicode/unum.h>
#include <unicode/upluralrules.h>
#include <unicode/ustring.h>
#include <unicode/utext.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace troupe::text {
namespace {

/// For a language that it does not know, ICU would take the machine's own, and a layout would then
/// differ between machines.
std::string locale_of(const std::string& language) {
    std::string locale = language;
    std::ranges::replace(locale, '-', '_');
    static const std::set<std::string, std::less<>> known = [] {
        std::set<std::string, std::less<>> all;
        for (int index = 0; index < uloc_countAvailable(); ++index) {
            all.insert(uloc_getAvailable(index));
        }
        return all;
    }();
    while (!known.contains(locale) && locale.find('_') != std::string::npos) {
        locale.resize(locale.rfind('_'));
    }
    return known.contains(locale) ? locale : "root";
}

/// Making a breaker takes far longer than using one.
UBreakIterator* breaker_for(Unit unit, const std::string& language) {
    constexpr std::array kinds{UBRK_CHARACTER, UBRK_WORD, UBRK_LINE};
    thread_local std::map<std::pair<Unit, std::string>, Owned<UBreakIterator, ubrk_close>> made;
    const std::string locale = locale_of(language);
    auto& breaker = made[{unit, locale}];
    if (!breaker) {
        breaker.reset(icu_call(ubrk_open, kinds.at(static_cast<std::size_t>(unit)), locale.c_str(),
                               nullptr, 0));
    }
    return breaker.get();
}

/// `write` fills a buffer, given its capacity, and returns the length.
std::string utf8_of(const auto& write) {
    // The longest result is the largest double, in digits of two units each.
    constexpr int capacity = 1024;
    std::array<UChar, capacity> units{};
    const int count = write(units.data(), capacity);
    std::string text(std::size_t{3} * count, '\0');
    int length = 0;
    icu_call(u_strToUTF8, text.data(), static_cast<int>(text.size()), &length, units.data(), count);
    text.resize(length);
    return text;
}

}  // namespace

std::vector<std::uint32_t> boundaries(std::string_view text, Unit unit,
                                      const std::string& language) {
    const Owned<UText, utext_close> source{
        icu_call(utext_openUTF8, nullptr, std::to_address(text.begin()), std::ssize(text))};
    UBreakIterator* breaker = breaker_for(unit, language);
    icu_call(ubrk_setUText, breaker, source.get());
    std::vector<std::uint32_t> found;
    for (int at = ubrk_first(breaker); at != UBRK_DONE; at = ubrk_next(breaker)) {
        found.push_back(at);
    }
    return found;
}

bool is_right_to_left(const std::string& language) {
    return uloc_isRightToLeft(locale_of(language).c_str()) != 0;
}

std::string plural_form(double count, const std::string& language) {
    const Owned<UPluralRules, uplrules_close> rules{
        icu_call(uplrules_open, locale_of(language).c_str())};
    return utf8_of([&](UChar* units, int capacity) {
        return icu_call(uplrules_select, rules.get(), count, units, capacity);
    });
}

std::string format_number(double number, const std::string& language) {
    thread_local std::map<std::string, Owned<UNumberFormat, unum_close>> made;
    const std::string locale = locale_of(language);
    auto& format = made[locale];
    if (!format) {
        format.reset(icu_call(unum_open, UNUM_DECIMAL, nullptr, 0, locale.c_str(), nullptr));
        // The number may be a year or a code.
        unum_setAttribute(format.get(), UNUM_GROUPING_USED, 0);
    }
    return utf8_of([&](UChar* units, int capacity) {
        return icu_call(unum_formatDouble, format.get(), number, units, capacity, nullptr);
    });
}

}  // namespace troupe::text

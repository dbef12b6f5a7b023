#include "lexer.hpp"

#include "base/unicode.hpp"
#include "json/blanks.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <memory>

namespace troupe::json {

namespace {

constexpr const char* expected_value =
    "expected a value: text in double quotes, a number, true, false, null, [ or {";
constexpr const char* lone_backslash =
    R"(a backslash in text must be doubled (\\); paths can use /)";
constexpr const char* broken_text = "this text holds a control character or a broken escape";

/// Names the mistakes that people make most, from the text where a token should have begun.
const char* known_mistake(std::string_view rest) {
    constexpr const char* curly = "curly quotes are not JSON; write straight ones (\")";
    constexpr const char* merge = "a merge conflict marker; resolve the conflict";
    constexpr const char* not_finite = "JSON has no NaN or infinity; write a finite number";
    constexpr std::pair<std::string_view, const char*> mistakes[] = {
        {"\u201C", curly},
        {"\u201D", curly},
        {"\u201E", curly},
        {"\u2018", curly},
        {"\u2019", curly},
        {"<<<<<<<", merge},
        {"=======", merge},
        {">>>>>>>", merge},
        {"NaN", not_finite},
        {"Infinity", not_finite},
        {"-Infinity", not_finite},
        {"'", "single quotes are not JSON; write double ones (\")"},
        {"```", "a Markdown code fence; delete this line"},
        {"/*", "this comment is never closed; end it with */"},
        {"#", "a comment starts with //, and a colour goes in quotes"},
        {"\u00A0", "a no-break space; write a plain one"},
        {"\u200B", "an invisible zero-width space; delete it"},
        {"\uFEFF", "an invisible byte-order mark inside the file; delete it"},
        {"\u2212", "a typographic minus sign; write a plain one (-)"},
        {"True", "write true in small letters"},
        {"False", "write false in small letters"},
        {"None", "write null for no value"},
    };
    for (const auto& [start, message] : mistakes) {
        if (rest.starts_with(start)) {
            return message;
        }
    }
    return nullptr;
}

/// The bytes of a string that need a second look.
constexpr std::array<bool, 256> is_special = [] {
    std::array<bool, 256> special{};
    for (std::size_t byte = 0; byte < special.size(); ++byte) {
        special[byte] = byte < ' ' || byte > 0x7F || byte == '"' || byte == '\\';
    }
    return special;
}();

bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

template <class Number>
bool convert(std::string_view text, Tape::Token& token, JsonKind kind) {
    Number value = 0;
    const auto result = std::from_chars(text.data(), text.data() + text.size(), value);
    token = {.kind = kind, .bits = std::bit_cast<std::uint64_t>(value)};
    return result.ec == std::errc{};
}

/// `from_chars` does not say whether a number is too large or too small, and nlohmann_json does.
[[TROUPE_NEVER_INLINE]] Tape::Token out_of_range(std::string_view number) {
    const auto value = nlohmann::json::parse(number, nullptr, false);
    if (!value.is_number()) {
        throw Mistake{std::to_address(number.begin()), "this number is too large"};
    }
    return {.kind = JsonKind::real, .bits = std::bit_cast<std::uint64_t>(value.get<double>())};
}

}  // namespace

void Lexer::skip_blanks() {
    const char* at = at_;
    while (at != end_) {
        if (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t') {
            ++at;
        } else if (const std::size_t size = *at == '/' ? comment_size({at, end_}) : 0; size > 0) {
            at += size;
        } else {
            break;
        }
    }
    last_token_end_ = at == end_ ? at_ : last_token_end_;
    at_ = at;
}

[[TROUPE_NEVER_INLINE]] void Lexer::refuse(const char* expectation) const {
    if (at_ == end_) {
        throw Mistake{last_token_end_, "the text ends too soon; a closing ] or } is missing"};
    }
    const char* known = known_mistake(rest());
    throw Mistake{at_, known != nullptr ? known : expectation};
}

Tape::Token Lexer::scalar(const char* origin, std::string& unescaped) {
    const auto offset = static_cast<std::uint32_t>(at_ - origin);
    const char first = peek();
    Tape::Token token = first == '"'                      ? string(origin, unescaped)
                        : first == '-' || is_digit(first) ? number()
                                                          : word();
    token.offset = offset;
    return token;
}

/// Stops at a quote or a backslash.
void Lexer::skip_plain_text(const char* quote) {
    while (true) {
        at_ = std::find_if(at_, end_, [](unsigned char byte) { return is_special[byte]; });
        if (at_ == end_) {
            throw Mistake{quote, "this text has no closing quote"};
        }
        if (*at_ == '"' || *at_ == '\\') {
            return;
        }
        if (*at_ == '\n' || *at_ == '\r') {
            throw Mistake{quote, "this text has no closing quote on its line"};
        }
        const base::Character character = base::first_character(rest());
        if (!character.valid) {
            throw Mistake{quote, "this text is not UTF-8; save the file as UTF-8"};
        }
        if (character.code < ' ') {
            throw Mistake{quote, broken_text};
        }
        at_ += character.size;
    }
}

[[TROUPE_NEVER_INLINE]] void Lexer::escape(const char* quote, std::string& unescaped) {
    constexpr std::string_view letters = R"(ntrbf"\/)";
    constexpr std::string_view meanings = "\n\t\r\b\f\"\\/";
    if (const std::size_t known = letters.find(end_ - at_ > 1 ? at_[1] : '\0');
        known != std::string_view::npos) {
        unescaped += meanings[known];
        at_ += 2;
        return;
    }
    // A character may take two escapes, so a run of them is converted at once.
    constexpr std::ptrdiff_t size = 6;
    std::u16string units;
    do {
        std::uint16_t unit = 0;
        if (end_ - at_ < size || at_[1] != 'u' ||
            std::from_chars(at_ + 2, at_ + size, unit, 16).ptr != at_ + size) {
            throw Mistake{quote, lone_backslash};
        }
        units += static_cast<char16_t>(unit);
        at_ += size;
    } while (rest().starts_with("\\u"));
    try {
        unescaped += base::from_utf16(units);
    } catch (const Error&) {
        throw Mistake{quote, broken_text};
    }
}

Tape::Token Lexer::string(const char* origin, std::string& unescaped) {
    const auto token = [](bool escaped, std::uint64_t start, std::uint64_t size) {
        return Tape::Token{
            .kind = JsonKind::string, .escaped = escaped, .bits = start << 32U | size};
    };
    const char* quote = at_++;
    const char* plain = at_;
    skip_plain_text(quote);
    if (*at_ == '"') {
        return token(false, plain - origin, at_++ - plain);
    }
    const std::size_t start = unescaped.size();
    unescaped.append(plain, at_ - plain);
    while (*at_ == '\\') {
        escape(quote, unescaped);
        plain = at_;
        skip_plain_text(quote);
        unescaped.append(plain, at_ - plain);
    }
    ++at_;
    return token(true, start, unescaped.size() - start);
}

Tape::Token Lexer::word() {
    for (const std::string_view known : {"true", "false", "null"}) {
        if (rest().starts_with(known)) {
            at_ += known.size();
            return {.kind = known == "null" ? JsonKind::null : JsonKind::boolean,
                    .bits = known == "true" ? 1U : 0U};
        }
    }
    refuse(expected_value);
}

bool Lexer::skip(char one, char other) {
    const bool there = peek() == one || peek() == other;
    at_ += there ? 1 : 0;
    return there;
}

std::size_t Lexer::skip_digits() {
    const char* start = at_;
    while (is_digit(peek())) {
        ++at_;
    }
    return at_ - start;
}

Tape::Token Lexer::number() {
    const char* start = at_;
    skip('-', '-');
    const bool zero = peek() == '0';
    const std::size_t digits = skip_digits();
    const char* whole_end = at_;
    bool sound = (digits == 1 || (digits > 1 && !zero)) && (!skip('.', '.') || skip_digits() > 0);
    if (sound && skip('e', 'E')) {
        skip('+', '-');
        sound = skip_digits() > 0;
    }
    if (!sound) {
        at_ = start;
        refuse("this is not a JSON number; write it like -0.5 or 1e3");
    }
    const std::string_view text{start, at_};
    Tape::Token token;
    const bool whole = at_ == whole_end && (convert<std::int64_t>(text, token, JsonKind::integer) ||
                                            convert<std::uint64_t>(text, token, JsonKind::natural));
    return whole || convert<double>(text, token, JsonKind::real) ? token : out_of_range(text);
}

std::size_t comment_size(std::string_view text) {
    std::size_t size = 0;
    if (text.starts_with("//")) {
        size = std::min(text.find_first_of("\r\n"), text.size());
    } else if (text.starts_with("/*")) {
        const std::size_t closing = text.find("*/", 2);
        size = closing == std::string_view::npos ? 0 : closing + 2;
    }
    // A NUL byte is a sign of damage, which a comment must not hide.
    return text.substr(0, size).find('\0') == std::string_view::npos ? size : 0;
}

std::string_view skip_blanks(std::string_view text) {
    Lexer lexer{text};
    lexer.next();
    return lexer.rest();
}

std::string_view first_scalar(std::string_view text) {
    Lexer lexer{text};
    std::string unescaped;
    const char* start = std::to_address(text.begin());
    lexer.scalar(start, unescaped);
    return {start, lexer.position()};
}

std::size_t piece_size(std::string_view text) {
    const auto rest_of_line = [&] { return std::min(text.find('\n'), text.size()); };
    if (text.starts_with("//") || text.starts_with("/*")) {
        const std::size_t size = comment_size(text);
        return size > 0 ? size : rest_of_line();
    }
    try {
        return text.starts_with('"') ? first_scalar(text).size() : 1;
    } catch (const Mistake&) {
        return rest_of_line();
    }
}

std::string_view first_line(std::string_view text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    std::size_t size = line.find("/*") == std::string_view::npos ? line.size() : 0;
    while (size < text.size() && text[size] != '\n') {
        size += piece_size(text.substr(size));
    }
    return text.substr(0, size);
}

}  // namespace troupe::json

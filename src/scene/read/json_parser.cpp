// Records nlohmann_json's SAX events on a tape. The events carry no positions, so the parser reads
// through an iterator that shows how far it has got.

#include "read/json.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>
#include <vector>

namespace troupe::scene {
namespace {

struct WatchedIterator : std::iterator_traits<std::istreambuf_iterator<char>> {
    const char** cursor = nullptr;

    char operator*() const { return **cursor; }
    WatchedIterator& operator++() {
        ++*cursor;
        return *this;
    }
    bool operator==(const WatchedIterator& other) const { return *cursor == *other.cursor; }
};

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

std::string reword(std::string_view complaint) {
    constexpr std::pair<std::string_view, const char*> wordings[] = {
        {"number overflow", "this number is too large"},
        {"ill-formed UTF-8", "this text is not UTF-8; save the file as UTF-8"},
        {"after backslash", R"(a backslash in text must be doubled (\\); paths can use /)"},
        {"by 4 hex digits", R"(a backslash in text must be doubled (\\); paths can use /)"},
        {"missing closing quote", "this text has no closing quote"},
        {"(LF) must be", "this text has no closing quote on its line"},
        {"(CR) must be", "this text has no closing quote on its line"},
        {"unexpected end of input", "the text ends too soon; a closing ] or } is missing"},
        {"expected end of input", "there is more after the end of the value; check the brackets"},
        {"; expected string literal", "expected a key in double quotes"},
        {"expected ':'", "expected a colon after the key"},
        {"invalid string", "this text holds a control character or a broken escape"},
        {"invalid number", "this is not a JSON number; write it like -0.5 or 1e3"},
        {"expected ']'", "expected a comma or ] before this"},
        {"expected '}'", "expected a comma or } before this"},
    };
    for (const auto& [part, message] : wordings) {
        if (complaint.find(part) != std::string_view::npos) {
            return message;
        }
    }
    return "expected a value: text in double quotes, a number, true, false, null, [ or {";
}

class TapeWriter {
public:
    TapeWriter(Tape& tape, std::string_view text, std::uint64_t nesting_limit, Faults& faults)
        : tape_{tape},
          faults_{faults},
          nesting_limit_{nesting_limit},
          cursor_{text.data()},
          recorded_{text.data()},
          end_{text.data() + text.size()} {}

    bool record() {
        return nlohmann::json::sax_parse(WatchedIterator{{}, &cursor_}, WatchedIterator{{}, &end_},
                                         this);
    }

    bool null() { return add(JsonKind::null, 0); }
    bool boolean(bool value) { return add(JsonKind::boolean, value ? 1 : 0); }
    bool number_integer(std::int64_t value) { return add(JsonKind::integer, value); }
    bool number_unsigned(std::uint64_t value) {
        return add(value >> 63U == 0 ? JsonKind::integer : JsonKind::natural, value);
    }
    bool number_float(double value, const std::string& /*written*/) {
        return add(JsonKind::real, std::bit_cast<std::uint64_t>(value));
    }
    bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }
    bool key(const std::string& text) { return string(text); }
    bool start_array(std::size_t /*size*/) { return open(JsonKind::list); }
    bool start_object(std::size_t /*size*/) { return open(JsonKind::object); }
    bool end_array() { return close(1); }

    bool end_object() {
        const Json object{tape_, open_.back()};
        close(2);
        refuse_repeated_keys(object);
        return true;
    }

    bool string(const std::string& text) {
        add(JsonKind::string, text.size());
        Tape::Token& token = tape_.tokens.back();
        token.escaped = offset_of(cursor_) - token.offset != text.size() + 2;
        const std::uint64_t start = token.escaped ? tape_.unescaped.size() : token.offset + 1;
        token.bits |= start << 32U;
        if (token.escaped) {
            tape_.unescaped += text;
        }
        return true;
    }

    bool parse_error(std::size_t /*read*/, const std::string& /*token*/,
                     const std::exception& error) {
        const char* start = token_start();
        if (start >= cursor_ && start != end_) {
            start = cursor_ - 1;
        }
        const char* known = known_mistake({start, end_});
        const char* shown = start == end_ ? recorded_ : start;
        faults_.error({tape_.source, offset_of(shown)}, known ? known : reword(error.what()));
        return false;
    }

private:
    [[nodiscard]] std::uint32_t offset_of(const char* at) const {
        return static_cast<std::uint32_t>(at - tape_.source->text().data());
    }

    [[nodiscard]] const char* token_start() const {
        return std::find_if(recorded_, end_, [](char byte) {
            return byte != ' ' && byte != ',' && byte != ':' && byte != '\n' && byte != '\r' &&
                   byte != '\t';
        });
    }

    bool add(JsonKind kind, std::uint64_t bits) {
        if (!open_.empty()) {
            ++tape_.tokens[open_.back()].bits;
        }
        tape_.tokens.push_back({.kind = kind, .offset = offset_of(token_start()), .bits = bits});
        // The parser reads one character past a number.
        const bool number = kind >= JsonKind::integer && kind <= JsonKind::real;
        const bool overshot = number && (cursor_[-1] < '0' || cursor_[-1] > '9');
        recorded_ = overshot ? cursor_ - 1 : cursor_;
        return true;
    }

    bool open(JsonKind kind) {
        add(kind, 0);
        open_.push_back(static_cast<std::uint32_t>(tape_.tokens.size() - 1));
        if (open_.size() > nesting_limit_) {
            faults_.error(Json{tape_, open_.back()}.place(),
                          fmt::format("this is past the JSON nesting limit of {}", nesting_limit_));
            return false;
        }
        return true;
    }

    bool close(unsigned tokens_per_entry) {
        std::uint64_t& bits = tape_.tokens[open_.back()].bits;
        bits = (bits / tokens_per_entry) | (std::uint64_t{tape_.tokens.size()} << 32U);
        open_.pop_back();
        recorded_ = cursor_;
        return true;
    }

    void refuse_repeated_keys(Json object) {
        if (object.size() < 2) {
            return;
        }
        keys_.clear();
        for (const Json key : object) {
            keys_.emplace_back(key.text(), key.index());
        }
        std::ranges::sort(keys_);
        for (std::size_t at = 1; at < keys_.size(); ++at) {
            if (const auto& [key, index] = keys_[at]; key == keys_[at - 1].first) {
                tape_.tokens[index].repeated = true;
                faults_.error(Json{tape_, index}.place(),
                              fmt::format(R"(duplicate key "{}"; keep one of the two)", key));
            }
        }
    }

    Tape& tape_;
    Faults& faults_;
    std::uint64_t nesting_limit_;
    const char* cursor_;
    /// The end of the last token.
    const char* recorded_;
    const char* end_;
    std::vector<std::uint32_t> open_;
    std::vector<std::pair<std::string_view, std::uint32_t>> keys_;
};

}  // namespace

std::optional<Json> parse_json(Tape& tape, std::string_view text, std::uint64_t nesting_limit,
                               Faults& faults) {
    tape.tokens.resize(0);
    tape.unescaped.clear();
    if (scan_plain_json(tape, text, nesting_limit)) {
        return Json{tape, 0};
    }
    tape.tokens.resize(0);
    const auto start = static_cast<std::uint32_t>(text.data() - tape.source->text().data());
    // The parser would take a NUL for the end of the text.
    if (const std::size_t nul = text.find('\0'); nul != std::string_view::npos) {
        faults.error({tape.source, static_cast<std::uint32_t>(start + nul)},
                     "a NUL byte; the file is damaged, or is not text");
        return std::nullopt;
    }
    if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) {
        faults.error({tape.source, start}, "the file is empty; it should hold a JSON object");
        return std::nullopt;
    }
    if (!TapeWriter{tape, text, nesting_limit, faults}.record()) {
        return std::nullopt;
    }
    return Json{tape, 0};
}

}  // namespace troupe::scene

#include "json/parser.hpp"

#include "lexer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

namespace troupe::json {

namespace {

/// Keeps its own stack, so that the depth of a file is bounded by the nesting limit alone.
class Parser {
public:
    Parser(Tape& tape, std::string_view text, std::uint64_t nesting_limit, const OnError& on_error)
        : tape_{tape},
          on_error_{on_error},
          nesting_limit_{nesting_limit},
          origin_{tape.source->text().data()},
          lexer_{text} {}

    [[TROUPE_INLINE_CALLEES]] void run() {
        const char* start = lexer_.position();
        if (at_end()) {
            throw Mistake{start, "the file is empty; it should hold a JSON object"};
        }
        do {
            begin_value();
        } while (find_next_value());
        if (!at_end()) {
            lexer_.refuse("there is more after the end of the value; check the brackets");
        }
    }

private:
    struct Open {
        std::uint32_t token;
        std::uint32_t entries;
        char closing;
        /// A bit for the length and first byte of each key, and whether two keys had the same bit.
        bool may_repeat = false;
        std::uint64_t key_bits = 0;
    };

    bool at_end() { return lexer_.next() == '\0' && lexer_.rest().empty(); }
    void add_scalar() { tape_.tokens.push_back(lexer_.scalar(origin_, tape_.unescaped)); }

    /// Takes a scalar, or an opening bracket.
    void begin_value() {
        const char first = lexer_.next();
        if (first != '[' && first != '{') {
            add_scalar();
            return;
        }
        if (open_.size() == nesting_limit_) {
            throw Mistake{lexer_.position(),
                          fmt::format("this is past the JSON nesting limit of {}", nesting_limit_)};
        }
        open_.push_back(
            {static_cast<std::uint32_t>(tape_.tokens.size()), 0, first == '[' ? ']' : '}'});
        tape_.tokens.push_back({.kind = first == '[' ? JsonKind::list : JsonKind::object,
                                .offset = static_cast<std::uint32_t>(lexer_.position() - origin_)});
        lexer_.take(first);
        tape_.objects += first == '{' ? 1 : 0;
    }

    /// Takes the closing brackets, the comma and the key before the next value, if there is one.
    bool find_next_value() {
        for (; !open_.empty(); close()) {
            Open& inner = open_.back();
            const bool separated = inner.entries == 0 || lexer_.take(',');
            if (lexer_.take(inner.closing)) {
                continue;
            }
            if (!separated) {
                lexer_.refuse(inner.closing == ']' ? "expected a comma or ] before this"
                                                   : "expected a comma or } before this");
            }
            ++inner.entries;
            if (inner.closing == '}') {
                add_key();
            }
            return true;
        }
        return false;
    }

    void add_key() {
        if (lexer_.next() != '"') {
            lexer_.refuse("expected a key in double quotes");
        }
        const std::size_t unescaped = tape_.unescaped.size();
        const char* const quote = lexer_.position();
        add_scalar();
        const std::string_view written{quote + 1, lexer_.position()};
        const std::size_t hash = (5 * written.size()) + static_cast<unsigned char>(written.front());
        // A key with an escape may equal any other.
        const std::uint64_t bit = tape_.unescaped.size() == unescaped
                                      ? std::uint64_t{1} << (hash % 64)
                                      : ~std::uint64_t{0};
        Open& object = open_.back();
        object.may_repeat = object.may_repeat || (object.key_bits & bit) != 0;
        object.key_bits |= bit;
        if (!lexer_.take(':')) {
            lexer_.refuse("expected a colon after the key");
        }
    }

    void close() {
        const Open ended = open_.back();
        open_.pop_back();
        tape_.tokens[ended.token].bits = ended.entries | std::uint64_t{tape_.tokens.size()} << 32U;
        if (ended.may_repeat) {
            report_repeated_keys(Json{tape_, ended.token});
        }
    }

    [[TROUPE_NEVER_INLINE]] void report_repeated_keys(Json object) {
        // Up to this many keys are quicker to compare with one another than to sort.
        constexpr std::size_t few = 12;
        keys_.clear();
        for (const Json key : object) {
            keys_.emplace_back(key.text(), key.index());
        }
        const bool sorted = keys_.size() > few;
        if (sorted) {
            std::ranges::sort(keys_);
        }
        for (auto key = keys_.begin() + 1; key != keys_.end(); ++key) {
            const auto earlier = sorted ? key - 1 : keys_.begin();
            if (std::ranges::find(earlier, key, key->first, &Key::first) != key) {
                tape_.tokens[key->second].repeated = true;
                on_error_(Json{tape_, key->second}.place(),
                          fmt::format(R"(duplicate key "{}"; keep one of the two)", key->first));
            }
        }
    }

    /// A key's text, and the index of its token.
    using Key = std::pair<std::string_view, std::uint32_t>;

    Tape& tape_;
    const OnError& on_error_;
    std::uint64_t nesting_limit_;
    const char* origin_;
    Lexer lexer_;
    std::vector<Open> open_;
    std::vector<Key> keys_;
};

}  // namespace

std::optional<Json> parse(Tape& tape, std::string_view text, std::uint64_t nesting_limit,
                          const OnError& on_error) {
    tape.tokens.resize(0);
    tape.unescaped.clear();
    tape.objects = 0;
    try {
        Parser{tape, text, nesting_limit, on_error}.run();
        return Json{tape, 0};
    } catch (Mistake& mistake) {
        // A NUL byte is the likely cause of whatever else went wrong.
        if (const std::size_t nul = text.find('\0'); nul != std::string_view::npos) {
            mistake = {&text[nul], "a NUL byte; the file is damaged, or is not text"};
        }
        const auto offset = mistake.position - tape.source->text().data();
        on_error({tape.source, static_cast<std::uint32_t>(offset)}, std::move(mistake.message));
        return std::nullopt;
    }
}

Json parse(Tape& tape, std::string text) {
    // The functions that walk a tree by recursion have stack for this depth.
    constexpr std::uint64_t nesting_limit = 1024;
    tape.source = std::make_shared<SourceText>("", std::move(text));
    std::optional<PlacedError> last;
    const std::optional<Json> root = parse(
        tape, tape.source->text(), nesting_limit,
        [&](const Place& place, const std::string& message) { last.emplace(place, message); });
    if (!root) {
        throw PlacedError{last.value()};
    }
    return *root;
}

Value parse_value(std::string text) {
    Tape tape;
    return parse(tape, std::move(text)).to_value();
}

}  // namespace troupe::json

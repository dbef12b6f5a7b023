// The quick way to a tape. The full parser stays the judge of what JSON is: this takes only what it
// is sure of, and leaves escapes, long integers and every fault to that.

#include "base/unicode.hpp"
#include "read/json.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <vector>

namespace troupe::scene {
namespace {

class Scanner {
public:
    Scanner(Tape& tape, std::string_view text)
        : tape_{tape},
          origin_{tape.source->text().data()},
          at_{text.data()},
          end_{text.data() + text.size()} {}

    bool scan(std::uint64_t nesting_limit) {
        while (true) {
            const char first = next();
            if (first == '[' || first == '{') {
                open(first == '[' ? JsonKind::list : JsonKind::object);
                if (open_.size() > nesting_limit) {
                    return false;
                }
                if (next() != closing()) {
                    if (!begin_entry()) {
                        return false;
                    }
                    continue;
                }
            } else if (!(first == '"' ? string() : first > '9' ? word() : number())) {
                return false;
            }
            while (!open_.empty() && next() == closing()) {
                if (!close()) {
                    return false;
                }
            }
            if (open_.empty()) {
                return next() == '\0' && at_ == end_;
            }
            if (!take(',') || !begin_entry()) {
                return false;
            }
        }
    }

private:
    struct Open {
        std::uint32_t token;
        std::uint32_t entries;
        bool object;
    };

    [[nodiscard]] char peek() const { return at_ == end_ ? '\0' : *at_; }
    [[nodiscard]] char closing() const { return open_.back().object ? '}' : ']'; }

    /// Skips white space, and shows what follows it.
    char next() {
        while (at_ != end_ && *at_ <= ' ' &&
               (*at_ == ' ' || *at_ == '\n' || *at_ == '\r' || *at_ == '\t')) {
            ++at_;
        }
        return peek();
    }

    bool take(char wanted) {
        const bool there = next() == wanted;
        at_ += there ? 1 : 0;
        return there;
    }

    void add(JsonKind kind, const char* start, std::uint64_t bits) {
        tape_.tokens.push_back(
            {.kind = kind, .offset = static_cast<std::uint32_t>(start - origin_), .bits = bits});
    }

    void open(JsonKind kind) {
        open_.push_back(
            {static_cast<std::uint32_t>(tape_.tokens.size()), 0, kind == JsonKind::object});
        add(kind, at_++, 0);
    }

    bool begin_entry() {
        ++open_.back().entries;
        return !open_.back().object || (next() == '"' && string() && take(':'));
    }

    bool close() {
        const Open ended = open_.back();
        open_.pop_back();
        ++at_;
        tape_.tokens[ended.token].bits = ended.entries | std::uint64_t{tape_.tokens.size()} << 32U;
        return !ended.object || ended.entries < 2 || keys_differ(Json{tape_, ended.token});
    }

    bool keys_differ(Json object) {
        keys_.clear();
        for (const Json key : object) {
            keys_.push_back(key.text());
        }
        constexpr std::size_t few = 12;
        if (keys_.size() > few) {
            std::ranges::sort(keys_);
            return std::ranges::adjacent_find(keys_) == keys_.end();
        }
        for (auto key = keys_.begin(); key != keys_.end(); ++key) {
            if (std::find(keys_.begin(), key, *key) != key) {
                return false;
            }
        }
        return true;
    }

    bool string() {
        const char* start = at_++;
        for (char byte = peek(); byte != '"'; byte = peek()) {
            const bool plain = byte >= ' ' && byte <= '~' && byte != '\\';
            const std::size_t size = plain                ? 1
                                     : (byte & 0x80) != 0 ? base::character_size({at_, end_})
                                                          : 0;
            if (size == 0) {
                return false;
            }
            at_ += size;
        }
        add(JsonKind::string, start,
            static_cast<std::uint64_t>(at_ - start - 1) |
                static_cast<std::uint64_t>(start + 1 - origin_) << 32U);
        ++at_;
        return true;
    }

    bool word() {
        for (const std::string_view known : {"true", "false", "null"}) {
            if (std::string_view{at_, end_}.starts_with(known)) {
                add(known == "null" ? JsonKind::null : JsonKind::boolean, at_,
                    known == "true" ? 1 : 0);
                at_ += known.size();
                return true;
            }
        }
        return false;
    }

    std::size_t digits() {
        const char* start = at_;
        while (peek() >= '0' && peek() <= '9') {
            ++at_;
        }
        return at_ - start;
    }

    bool skip(char one, char other) {
        const bool there = peek() == one || peek() == other;
        at_ += there ? 1 : 0;
        return there;
    }

    bool number() {
        const char* start = at_;
        skip('-', '-');
        const bool zero = peek() == '0';
        const std::size_t whole = digits();
        const char* fraction = at_;
        if (whole == 0 || (zero && whole > 1) || (skip('.', '.') && digits() == 0)) {
            return false;
        }
        if (skip('e', 'E') && (skip('+', '-'), digits() == 0)) {
            return false;
        }
        return at_ == fraction ? convert<std::int64_t>(JsonKind::integer, start)
                               : convert<double>(JsonKind::real, start);
    }

    template <class Number>
    bool convert(JsonKind kind, const char* start) {
        Number value = 0;
        const bool fits = std::from_chars(start, at_, value).ec == std::errc{};
        add(kind, start, std::bit_cast<std::uint64_t>(value));
        return fits;
    }

    Tape& tape_;
    const char* origin_;
    const char* at_;
    const char* end_;
    std::vector<Open> open_;
    std::vector<std::string_view> keys_;
};

}  // namespace

bool scan_plain_json(Tape& tape, std::string_view text, std::uint64_t nesting_limit) {
    return Scanner{tape, text}.scan(nesting_limit);
}

}  // namespace troupe::scene

#include "patterns.hpp"

#include <algorithm>
#include <cctype>
#include <optional>

namespace troupe::script {

namespace {

bool is_in_class(unsigned char letter, unsigned char name) {
    constexpr std::pair<char, int (*)(int)> classes[] = {
        {'a', isalpha},
        {'c', iscntrl},
        {'d', isdigit},
        {'g', isgraph},
        {'l', islower},
        {'p', ispunct},
        {'s', isspace},
        {'u', isupper},
        {'w', isalnum},
        {'x', isxdigit},
        {'z', [](int code) { return code == 0 ? 1 : 0; }}};
    const auto* const found = std::ranges::find(classes, std::tolower(name),
                                                [](const auto& entry) { return entry.first; });
    return found == std::end(classes) ? letter == name
                                      : (found->second(letter) != 0) == (std::islower(name) != 0);
}

/// `item` is one letter, ".", a class such as "%d", or a set in brackets.
bool fits_item(unsigned char letter, std::string_view item) {
    const auto code = [&item](std::size_t at) { return static_cast<unsigned char>(item[at]); };
    if (item.size() <= 2) {
        return item[0] == '%' ? is_in_class(letter, code(1)) : item[0] == '.' || code(0) == letter;
    }
    const bool is_negated = item[1] == '^';
    const std::size_t end = item.size() - 1;
    bool found = false;
    for (std::size_t at = is_negated ? 2 : 1; at < end && !found; ++at) {
        if (item[at] == '%') {
            found = is_in_class(letter, code(++at));
        } else if (item[at + 1] == '-' && at + 2 < end) {
            found = code(at) <= letter && letter <= code(at + 2);
            at += 2;
        } else {
            found = code(at) == letter;
        }
    }
    return found != is_negated;
}

class Search {
public:
    using End = std::optional<std::size_t>;

    Search(Budget& budget, std::string_view subject) : budget_{budget}, subject_{subject} {}

    /// Where a match that starts at `at` ends.
    End match(std::size_t at, std::string_view pattern, int depth = 0) {
        // Lua refuses a pattern before it is this deep.
        constexpr int too_deep = 220;
        is_faulty = is_faulty || depth > too_deep;
        while (!pattern.empty() && !is_faulty) {
            budget_.charge(1);
            if (pattern[0] == '(' || pattern[0] == ')') {
                return capture(at, pattern, depth + 1);
            }
            if (pattern == "$") {
                return at == subject_.size() ? End{at} : End{};
            }
            const char special = pattern.size() > 1 && pattern[0] == '%' ? pattern[1] : '\0';
            if (special == 'b' || special == 'f' || (special >= '0' && special <= '9')) {
                const End end = take_special(at, pattern);
                if (!end) {
                    return is_faulty ? End{at} : end;
                }
                at = *end;
                continue;
            }
            const std::string_view item = take_item(pattern);
            const char repeat = pattern.empty() ? '\0' : pattern[0];
            const bool fits = !is_faulty && fits_at(at, item);
            if (!fits && (repeat == '*' || repeat == '-' || repeat == '?')) {
                pattern.remove_prefix(1);
            } else if (!fits) {
                return is_faulty ? End{at} : End{};
            } else if (repeat == '*' || repeat == '+' || repeat == '-') {
                return repeated(repeat == '+' ? at + 1 : at, item, pattern, depth + 1);
            } else if (repeat != '?') {
                ++at;
            } else if (const End end = match(at + 1, pattern = pattern.substr(1), depth + 1)) {
                return end;
            }
        }
        return at;
    }

    /// Lua will stop with an error at the point that the search has reached.
    bool is_faulty = false;
    /// Each capture's start, and its end once it is closed.
    std::vector<std::pair<std::size_t, End>> captures;

private:
    bool fits_at(std::size_t at, std::string_view item) {
        budget_.charge(1 + (item.size() / 4));
        return at < subject_.size() && fits_item(subject_[at], item);
    }

    std::string_view take_item(std::string_view& pattern) {
        std::size_t size = pattern[0] == '%' ? 2 : 1;
        if (pattern[0] == '[') {
            // The first member of a set may be "]".
            size = pattern.starts_with("[^") ? 2 : 1;
            do {
                size += size < pattern.size() && pattern[size] == '%' ? 2 : 1;
            } while (size < pattern.size() && pattern[size] != ']');
            ++size;
        }
        is_faulty = is_faulty || size > pattern.size();
        const std::string_view item = pattern.substr(0, size);
        pattern.remove_prefix(item.size());
        return item;
    }

    /// `pattern` starts with the sign of repetition.
    End repeated(std::size_t at, std::string_view item, std::string_view pattern, int depth) {
        const bool is_greedy = pattern[0] != '-';
        std::size_t end = at;
        while (is_greedy && fits_at(end, item)) {
            ++end;
        }
        for (;; end += is_greedy ? -1 : 1) {
            if (const End found = match(end, pattern.substr(1), depth);
                found || (is_greedy ? end == at : !fits_at(end, item))) {
                return found;
            }
        }
    }

    End capture(std::size_t at, std::string_view pattern, int depth) {
        if (pattern[0] == '(') {
            // Lua gives a capture of a position a length that nothing matches.
            const bool is_position = pattern.starts_with("()");
            captures.emplace_back(is_position ? 0 : at, is_position ? End{SIZE_MAX} : End{});
            const End end = match(at, pattern.substr(is_position ? 2 : 1), depth);
            captures.pop_back();
            return end;
        }
        std::size_t open = captures.size();
        while (open > 0 && captures[open - 1].second) {
            --open;
        }
        if (open == 0) {
            is_faulty = true;
            return at;
        }
        captures[open - 1].second = at;
        const End end = match(at, pattern.substr(1), depth);
        captures[open - 1].second.reset();
        return end;
    }

    /// A balanced pair, a frontier, or a copy of an earlier capture.
    End take_special(std::size_t at, std::string_view& pattern) {
        const char kind = pattern[1];
        pattern.remove_prefix(2);
        if (kind == 'b') {
            is_faulty = pattern.size() < 2;
            const std::string_view pair = pattern.substr(0, 2);
            pattern.remove_prefix(pair.size());
            return is_faulty ? End{} : balanced(at, pair[0], pair[1]);
        }
        if (kind == 'f') {
            is_faulty = !pattern.starts_with('[');
            const std::string_view set = is_faulty ? "" : take_item(pattern);
            budget_.charge(set.size() / 2);
            const auto letter = [this](std::size_t place) {
                return place < subject_.size() ? subject_[place] : '\0';
            };
            return !is_faulty && !fits_item(letter(at - 1), set) && fits_item(letter(at), set)
                       ? End{at}
                       : End{};
        }
        const auto index = static_cast<std::size_t>(kind - '1');
        is_faulty = index >= captures.size() || !captures[index].second;
        const std::size_t size =
            is_faulty ? SIZE_MAX : *captures[index].second - captures[index].first;
        if (size > subject_.size() - at) {
            return {};
        }
        budget_.charge(size / 32);
        return subject_.substr(at, size) == subject_.substr(captures[index].first, size)
                   ? End{at + size}
                   : End{};
    }

    End balanced(std::size_t at, char opening, char closing) {
        if (at == subject_.size() || subject_[at] != opening) {
            return {};
        }
        for (int open = 1; ++at < subject_.size();) {
            budget_.charge(1);
            open += subject_[at] == closing ? -1 : subject_[at] == opening ? 1 : 0;
            if (open == 0) {
                return at + 1;
            }
        }
        return {};
    }

    Budget& budget_;
    std::string_view subject_;
};

}  // namespace

std::size_t charge_for_search(Budget& budget, std::string_view subject, std::size_t start,
                              std::string_view pattern, Matches wanted, bool anchors) {
    const bool is_anchored = anchors && pattern.starts_with('^');
    pattern.remove_prefix(is_anchored ? 1 : 0);
    Search search{budget, subject};
    std::size_t matches = 0;
    Search::End last;
    for (std::size_t at = start; at <= subject.size();) {
        budget.charge(1);
        const Search::End end = search.match(at, pattern);
        const bool is_new = end && end != last;
        matches += is_new ? 1 : 0;
        if (search.is_faulty || is_anchored || (is_new && wanted == Matches::first)) {
            break;
        }
        at = is_new ? *(last = end) : at + 1;
    }
    return matches;
}

}  // namespace troupe::script

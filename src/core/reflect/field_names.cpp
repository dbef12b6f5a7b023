// Finds a field by any of its names, and suggests corrections for a wrong name.

#include "core/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace troupe::core {
namespace {

constexpr std::pair<std::string_view, std::string_view> spellings[] = {
    {"colour", "color"},       {"behaviour", "behavior"}, {"armour", "armor"},
    {"neighbour", "neighbor"}, {"centre", "center"},      {"metre", "meter"},
    {"grey", "gray"},          {"cancelled", "canceled"}, {"travelled", "traveled"},
    {"defence", "defense"},    {"lise", "lize"},          {"mise", "mize"},
    {"nise", "nize"},          {"isation", "ization"},
};

/// Drops the two spellings of one word from the fronts of `a` and `b`, if they are there.
bool skip_spellings(std::string_view& a, std::string_view& b) {
    const auto skip = [&](std::string_view in_a, std::string_view in_b) {
        const bool found = a.starts_with(in_a) && b.starts_with(in_b);
        if (found) {
            a.remove_prefix(in_a.size());
            b.remove_prefix(in_b.size());
        }
        return found;
    };
    return std::any_of(std::begin(spellings), std::end(spellings), [&](const auto& word) {
        return skip(word.first, word.second) || skip(word.second, word.first);
    });
}

bool same_but_for_spelling(std::string_view a, std::string_view b) {
    while (!a.empty() && !b.empty() && a.front() == b.front()) {
        if (!skip_spellings(a, b)) {
            a.remove_prefix(1);
            b.remove_prefix(1);
        }
    }
    return a.empty() && b.empty();
}

char lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// The edit distance, which counts letters added, dropped, changed or swapped with a neighbour.
/// Case is ignored.
std::size_t edits_between(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> above(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    const auto same = [&](std::size_t i, std::size_t j) {
        return lower(a[i - 1]) == lower(b[j - 1]);
    };
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
    }
    return row.back();
}

std::optional<std::string_view> nearest(std::string_view name,
                                        std::span<const std::string_view> names) {
    std::optional<std::string_view> best;
    std::size_t to_beat = std::clamp<std::size_t>(name.size() / 3, 1, 3) + 1;
    for (const std::string_view candidate : names) {
        const auto gap =
            std::max(name.size(), candidate.size()) - std::min(name.size(), candidate.size());
        const std::size_t edits = gap < to_beat ? edits_between(name, candidate) : gap;
        if (edits < to_beat) {
            to_beat = edits;
            best = candidate;
        }
    }
    return best;
}

}  // namespace

std::string respelled(std::string_view name) {
    std::string other{name};
    for (const auto& [british, american] : spellings) {
        for (const auto& [from, to] : {std::pair{british, american}, {american, british}}) {
            if (const std::size_t at = name.find(from); at != std::string_view::npos) {
                return other.replace(at, from.size(), to);
            }
        }
    }
    return other;
}

}  // namespace troupe::core

namespace troupe::ext {

const meta::Field* find_field(const meta::Description& type, std::string_view name) {
    for (const meta::Field& field : type.fields) {
        if (field.name == name) {
            return &field;
        }
    }
    for (const meta::Field& field : type.fields) {
        if (!field.was.empty() && field.was == name) {
            return &field;
        }
    }
    for (const meta::Field& field : type.fields) {
        if (core::same_but_for_spelling(field.name, name)) {
            return &field;
        }
    }
    return nullptr;
}

std::string no_such_field(const meta::Description& type, std::string_view name) {
    std::vector<std::string_view> names;
    names.reserve(type.fields.size());
    for (const meta::Field& field : type.fields) {
        names.emplace_back(field.name);
    }
    return fmt::format(R"({} has no field "{}"{})", type.name, name,
                       names.empty() ? "; it has no fields" : suggestion(name, names));
}

std::string suggestion(std::string_view name, std::span<const std::string_view> names) {
    constexpr std::size_t few = 12;
    if (const auto meant = core::nearest(name, names)) {
        return fmt::format(R"(; did you mean "{}"?)", *meant);
    }
    std::string list;
    if (names.size() <= few) {
        for (const std::string_view one : names) {
            list += fmt::format(R"({}"{}")", list.empty() ? "; choose from " : ", ", one);
        }
    }
    return list;
}

}  // namespace troupe::ext

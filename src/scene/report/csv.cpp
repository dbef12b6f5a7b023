#include "report/csv.hpp"

#include "base/unicode.hpp"

#include <troupe/core/error.hpp>
#include <troupe/ext/file_names.hpp>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/trim.hpp>

#include <algorithm>
#include <array>
#include <map>

namespace troupe::report {
namespace {

/// Without this mark, Excel reads a file in the system's old encoding.
constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr std::uint64_t longest_header = std::uint64_t{1} << 20U;
/// Someone may have put a title, or a few other lines, above the header.
constexpr int most_title_lines = 8;
/// A spreadsheet keeps this many digits of a number.
constexpr std::size_t exact_digits = 15;

struct Header {
    std::vector<std::string> columns{};
    /// A spreadsheet uses a semicolon where numbers have a decimal comma.
    char separator = ',';
    std::string line_end = "\r\n";
    /// The offset of the line's end in the file.
    std::size_t end = 0;
};

Header header_at(std::string_view text, std::size_t start) {
    Header header{.end = start};
    bool quoted = false;
    for (std::size_t& at = header.end; at < text.size(); ++at) {
        const char letter = text[at];
        if (!quoted && (letter == '\r' || letter == '\n')) {
            header.line_end = text.substr(at).starts_with("\r\n") ? "\r\n" : std::string{letter};
            break;
        }
        header.columns.resize(std::max<std::size_t>(header.columns.size(), 1));
        const bool may_separate = letter == ',' || letter == ';' || letter == '\t';
        if (letter == '"' && !(quoted && text.substr(at).starts_with("\"\""))) {
            quoted = !quoted;
        } else if (!quoted && may_separate &&
                   (header.columns.size() == 1 || letter == header.separator)) {
            header.separator = letter;
            header.columns.emplace_back();
        } else {
            header.columns.back() += letter;
            at += letter == '"' ? 1 : 0;
        }
    }
    return header;
}

/// Whether a spreadsheet would run the text as a formula, or change it as a number or a date.
bool would_be_converted(const std::string& text) {
    const std::string_view start =
        std::string_view{text}.substr(std::min(text.find_first_not_of(' '), text.size()));
    constexpr std::array openings{"=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠"};
    if (std::ranges::any_of(openings, [&](const char* each) { return start.starts_with(each); })) {
        return true;
    }
    std::string letters = ext::lower_case(text);
    std::erase_if(letters,
                  [](char letter) { return letter >= 0 && (letter < 'a' || letter > 'z'); });
    if (text.find_first_of("0123456789") == std::string::npos) {
        return letters == "true" || letters == "false";
    }
    if (text.find_first_not_of("0123456789") == std::string::npos) {
        return (text.size() > 1 && text.front() == '0') || text.size() > exact_digits;
    }
    constexpr std::array months{"january",   "february", "march",    "april",
                                "may",       "june",     "july",     "august",
                                "september", "october",  "november", "december"};
    return letters.empty() || letters == "e" || letters == "am" || letters == "pm" ||
           std::ranges::any_of(months, [&](std::string_view month) {
               return letters.size() >= 3 && month.starts_with(letters);
           });
}

std::string guarded(const std::string& text) {
    return would_be_converted(text) ? '\'' + text : text;
}

std::string in_quotes(const std::string& text) {
    if (text.find_first_of("\",;\t\r\n") == std::string::npos && !text.starts_with(' ') &&
        !text.ends_with(' ')) {
        return text;
    }
    std::string result = "\"";
    for (const char letter : text) {
        result.append(letter == '"' ? 2 : 1, letter);
    }
    return result + '"';
}

std::string cell_of(const Value& value, char separator) {
    const bool is_plain = std::visit(
        []<class T>(const T& /*data*/) { return std::is_arithmetic_v<T>; }, value.data());
    std::string text = value.is_null() ? "" : value.text();
    if (const auto* items = std::get_if<Value::List>(&value.data())) {
        text.clear();
        for (const Value& item : *items) {
            text += (&item == items->data() ? "" : ", ") + item.text();
        }
    }
    if (const auto* floats = std::get_if<Value::Floats>(&value.data())) {
        const std::span items = std::span{floats->items}.first(floats->size);
        return cell_of(Value::List{items.begin(), items.end()}, separator);
    }
    if (is_plain && text.ends_with("nan")) {
        return "NaN";
    }
    if (is_plain && separator == ';') {
        std::ranges::replace(text, '.', ',');
    }
    return is_plain ? text : in_quotes(guarded(text));
}

/// A map inside a row gives columns such as "times.vent".
void flatten(const std::string& prefix, const Value::Map& entries, Value::Map& cells) {
    for (const auto& [name, value] : entries) {
        if (const auto* inner = std::get_if<Value::Map>(&value.data())) {
            flatten(prefix + name + '.', *inner, cells);
        } else {
            cells.emplace_back(prefix + name, value);
        }
    }
}

/// Someone may have typed the header again, with capitals or spaces.
std::size_t place_of(const std::string& name, const Header& header) {
    const auto plain = [](const std::string& text) {
        return ext::lower_case(boost::algorithm::trim_copy_if(text, boost::is_any_of(" ")));
    };
    const auto exact = std::ranges::find(header.columns, guarded(name));
    return (exact != header.columns.end()
                ? exact
                : std::ranges::find(header.columns, plain(guarded(name)), plain)) -
           header.columns.begin();
}

/// The first line that names one of the row's columns, or else the first line.
Header header_for(const Value::Map& row, std::string_view text) {
    Value::Map cells;
    flatten("", row, cells);
    Header first = header_at(text, text.starts_with(utf8_mark) ? utf8_mark.size() : 0);
    Header line = first;
    for (int count = 0; count <= most_title_lines && line.end <= text.size(); ++count) {
        if (std::ranges::any_of(cells, [&line](const auto& cell) {
                return place_of(cell.first, line) < line.columns.size();
            })) {
            return line;
        }
        line = header_at(text, line.end + line.line_end.size());
    }
    return first;
}

/// Adds the row's new columns to the header, and their text to `widening`.
std::string line_of(const Value::Map& row, Header& header, std::string& widening) {
    Value::Map cells;
    flatten("", row, cells);
    std::map<std::size_t, std::string> texts;
    for (const auto& [name, value] : cells) {
        std::size_t place = place_of(name, header);
        // Two of the row's own names may differ only in their case.
        place = texts.contains(place) ? header.columns.size() : place;
        texts[place] = cell_of(value, header.separator);
        if (place == header.columns.size()) {
            widening += header.columns.empty() ? "" : std::string{header.separator};
            widening += in_quotes(header.columns.emplace_back(guarded(name)));
        }
    }
    std::string line = texts[0];
    for (std::size_t index = 1; index < header.columns.size(); ++index) {
        line += header.separator + texts[index];
    }
    // Readers skip an empty line.
    return (line.empty() ? "\"\"" : line) + header.line_end;
}

}  // namespace

void append_csv(const os::LockedFile& file, std::span<const Value::Map> rows) {
    const std::uint64_t size = file.size();
    const std::string start = file.read(0, std::min(size, longest_header));
    Header header = header_for(rows.front(), start);
    const std::string last = file.read(size == 0 ? 0 : size - 1, 1);
    std::string lines = last == "\n" || last == "\r" ? "" : header.line_end;
    std::string widening;
    for (const Value::Map& row : rows) {
        lines += line_of(row, header, widening);
    }
    const auto is_wide = [](char letter) { return static_cast<unsigned char>(letter) > 127; };
    const bool needs_mark =
        !start.starts_with(utf8_mark) && std::ranges::any_of(widening + lines, is_wide);
    const bool is_utf16 = base::encoding_of(start) > base::Encoding::marked_utf8;
    if (!is_utf16 && (size == 0 || (widening.empty() && !needs_mark))) {
        file.append(std::string{needs_mark ? utf8_mark : ""} + widening + lines);
        return;
    }
    std::string text = file.read(0, size);
    if (is_utf16 || (needs_mark && !base::is_utf8(text))) {
        throw Error{R"(the file is not in UTF-8; save it as "CSV UTF-8")"};
    }
    text.insert(header.end, widening);
    file.replace(std::string{needs_mark ? utf8_mark : ""} + text + lines);
}

}  // namespace troupe::report

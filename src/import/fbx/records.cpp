#include "fbx/records.hpp"

#include <troupe/core/error.hpp>

#include "model/names.hpp"

#include <fmt/core.h>
#include <stb_image.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <functional>
#include <map>

namespace troupe::import {
namespace {

std::string_view take_bytes(std::string_view& rest, std::size_t size) {
    if (size > rest.size()) {
        throw Error{"the FBX file is cut short"};
    }
    const std::string_view taken = rest.substr(0, size);
    rest.remove_prefix(size);
    return taken;
}

template <typename T>
T take_number(std::string_view& rest) {
    T number{};
    take_bytes(rest, sizeof number).copy(reinterpret_cast<char*>(&number), sizeof number);
    return number;
}

template <typename Number>
void take_array(std::string_view& rest, std::vector<std::string>& values) {
    std::vector<Number> numbers(take_number<std::uint32_t>(rest));
    const bool deflated = take_number<std::uint32_t>(rest) != 0;
    std::string_view bytes = take_bytes(rest, take_number<std::uint32_t>(rest));
    if (deflated && stbi_zlib_decode_buffer(reinterpret_cast<char*>(numbers.data()),
                                            static_cast<int>(numbers.size() * sizeof(Number)),
                                            bytes.data(), static_cast<int>(bytes.size())) < 0) {
        throw Error{"an array of the FBX file is damaged"};
    }
    for (const Number number : numbers) {
        values.push_back(fmt::format("{}", deflated ? number : take_number<Number>(bytes)));
    }
}

/// Stops at the first value of an unsupported type.
FbxRecord binary_record(std::string_view name, std::string_view rest) {
    FbxRecord record{name};
    std::vector<std::string>& values = record.values;
    while (!rest.empty()) {
        const char type = take_number<char>(rest);
        if (type == 'L') {
            values.push_back(fmt::format("{}", take_number<std::int64_t>(rest)));
        } else if (type == 'I') {
            values.push_back(fmt::format("{}", take_number<std::int32_t>(rest)));
        } else if (type == 'D') {
            values.push_back(fmt::format("{}", take_number<double>(rest)));
        } else if (type == 'F') {
            values.push_back(fmt::format("{}", take_number<float>(rest)));
        } else if (type == 'S') {
            const std::string_view text = take_bytes(rest, take_number<std::uint32_t>(rest));
            record.title = values.size() == 1 ? text : record.title;
            values.emplace_back(text);
        } else if (type == 'd') {
            take_array<double>(rest, values);
        } else if (type == 'f') {
            take_array<float>(rest, values);
        } else if (type == 'i') {
            take_array<std::int32_t>(rest, values);
        } else if (type == 'l') {
            take_array<std::int64_t>(rest, values);
        } else {
            break;
        }
    }
    return record;
}

/// The locations of one record's parts in a binary file.
struct Spread {
    /// Three numbers of one width: the record's end, and the count and the size of its values.
    std::string_view sizes;
    std::string_view name;
    std::string_view values;
    std::uint64_t end = 0;
};

/// A record's children follow its values. A record of all zeros ends each list.
void each_binary_record(std::string_view fbx, const std::function<void(const Spread&)>& visit) {
    constexpr std::size_t magic_size = 23;
    constexpr std::uint32_t first_wide_version = 7500;
    std::string_view rest = fbx;
    take_bytes(rest, magic_size);
    const bool wide = take_number<std::uint32_t>(rest) >= first_wide_version;
    const auto take_size = [&] {
        return wide ? take_number<std::uint64_t>(rest) : take_number<std::uint32_t>(rest);
    };
    for (std::uint64_t section_end = 0; !rest.empty();) {
        const bool is_section = fbx.size() - rest.size() >= section_end;
        const std::string_view sizes = rest.substr(0, wide ? 24 : 12);
        const std::uint64_t end = take_size();
        if (is_section && end == 0) {
            break;
        }
        if (end > fbx.size()) {
            throw Error{"the FBX file is damaged or cut short: a block offset is out of range"};
        }
        section_end = std::max(section_end, end);
        take_size();
        const std::uint64_t size = take_size();
        const std::string_view name = take_bytes(rest, take_number<std::uint8_t>(rest));
        visit({sizes, name, take_bytes(rest, size), end});
    }
}

/// Text to insert into a file, keyed by offset.
using Insertions = std::map<std::size_t, std::string>;

/// Adjusts each offset and size in a binary file for the insertions that are about to be made.
void make_room(std::string& copy, std::string_view fbx, const Insertions& insertions) {
    std::map<std::size_t, std::size_t> added_up_to{{0, 0}};
    for (const auto& [at, text] : insertions) {
        added_up_to[at] = added_up_to.rbegin()->second + text.size();
    }
    const auto added_by = [&](std::size_t at) {
        return std::prev(added_up_to.upper_bound(at))->second;
    };
    const auto offset_of = [&](std::string_view part) -> std::size_t {
        return part.data() - fbx.data();
    };
    const auto raise = [&](std::size_t at, std::size_t width, std::uint64_t by) {
        std::uint64_t number = 0;
        std::memcpy(&number, &copy[at], width);
        number += by;
        std::memcpy(&copy[at], &number, width);
    };
    each_binary_record(fbx, [&](const Spread& record) {
        const std::size_t width = record.sizes.size() / 3;
        const std::size_t values = offset_of(record.values);
        const std::size_t grown = added_by(values + record.values.size()) - added_by(values);
        raise(offset_of(record.sizes), width, added_by(record.end));
        if (grown > 0) {
            raise(offset_of(record.sizes) + (2 * width), width, grown);
            const std::string_view title = binary_record(record.name, record.values).title;
            raise(offset_of(title) - sizeof(std::uint32_t), sizeof(std::uint32_t), grown);
        }
    });
}

/// A record is `Name: value, "value"`, and an array is `Name: *2 { a: 1,2 }`.
std::vector<FbxRecord> text_records(std::string_view fbx, const std::set<std::string_view>& names) {
    constexpr std::string_view gaps = " \t\r\n,{}:;\"";
    std::vector<FbxRecord> records;
    bool wanted = false;
    for (std::size_t at = 0; at < fbx.size();) {
        const char first = fbx[at];
        const bool encloses = first == '"' || first == ';';
        if (!encloses && gaps.find(first) != gaps.npos) {
            ++at;
            continue;
        }
        const std::size_t start = encloses ? at + 1 : at;
        const std::string_view stops = first == '"' ? "\"" : first == ';' ? "\r\n" : gaps;
        const std::size_t end = std::min(fbx.find_first_of(stops, start), fbx.size());
        const std::string_view word = fbx.substr(start, end - start);
        at = encloses ? end + 1 : end;
        const std::size_t next = fbx.find_first_not_of(" \t", at);
        if (!encloses && next != fbx.npos && fbx[next] == ':') {
            wanted = word == "a" ? wanted : names.contains(word);
            if (names.contains(word)) {
                records.push_back({word});
            }
        } else if (wanted && first != ';' && first != '*') {
            FbxRecord& record = records.back();
            record.title = first == '"' && record.values.size() == 1 ? word : record.title;
            record.values.emplace_back(word);
        }
    }
    return records;
}

}  // namespace

std::vector<FbxRecord> fbx_records(std::string_view fbx, const std::set<std::string_view>& names) {
    if (!is_binary_fbx(fbx)) {
        return text_records(fbx, names);
    }
    std::vector<FbxRecord> records;
    each_binary_record(fbx, [&](const Spread& record) {
        if (names.contains(record.name)) {
            records.push_back(binary_record(record.name, record.values));
        }
    });
    return records;
}

std::string with_marked_names(std::string_view fbx, const std::set<std::string_view>& kinds) {
    using namespace std::string_view_literals;
    Insertions marks;
    for (const auto& [kind, values, title] : fbx_records(fbx, kinds)) {
        if (title.data() != nullptr && is_object(values)) {
            // A binary file puts the object's kind after its name.
            const std::size_t name_size = std::min(title.find("\0\1"sv), title.size());
            marks[title.data() - fbx.data() + name_size] =
                fmt::format("{}{}", identity_mark, values[0]);
        }
    }
    std::string copy{fbx};
    if (is_binary_fbx(fbx)) {
        make_room(copy, fbx, marks);
    }
    std::string marked;
    std::size_t done = 0;
    for (const auto& [at, mark] : marks) {
        marked.append(copy, done, at - done).append(mark);
        done = at;
    }
    return marked.append(copy, done);
}

}  // namespace troupe::import

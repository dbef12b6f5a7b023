#include "import/fbx_records.hpp"

#include <troupe/core/error.hpp>

#include <fmt/core.h>
#include <stb_image.h>

#include <algorithm>
#include <cstdint>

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

template <typename Real>
void take_reals(std::string_view& rest, std::vector<std::string>& values) {
    std::vector<Real> reals(take_number<std::uint32_t>(rest));
    const bool deflated = take_number<std::uint32_t>(rest) != 0;
    std::string_view bytes = take_bytes(rest, take_number<std::uint32_t>(rest));
    if (deflated && stbi_zlib_decode_buffer(reinterpret_cast<char*>(reals.data()),
                                            static_cast<int>(reals.size() * sizeof(Real)),
                                            bytes.data(), static_cast<int>(bytes.size())) < 0) {
        throw Error{"an array of the FBX file is damaged"};
    }
    for (const Real real : reals) {
        values.push_back(fmt::format("{}", deflated ? real : take_number<Real>(bytes)));
    }
}

/// Stops at a value of any other type.
std::vector<std::string> binary_values(std::string_view rest) {
    std::vector<std::string> values;
    while (!rest.empty()) {
        const char type = take_number<char>(rest);
        if (type == 'L') {
            values.push_back(std::to_string(take_number<std::int64_t>(rest)));
        } else if (type == 'S') {
            values.emplace_back(take_bytes(rest, take_number<std::uint32_t>(rest)));
        } else if (type == 'd') {
            take_reals<double>(rest, values);
        } else if (type == 'f') {
            take_reals<float>(rest, values);
        } else {
            break;
        }
    }
    return values;
}

/// A record is its end, the count and size of its values, its name, its values and its children.
/// One that is all zeros ends each list.
std::vector<FbxRecord> binary_records(std::string_view fbx,
                                      const std::set<std::string_view>& names) {
    constexpr std::size_t magic_size = 23;
    constexpr std::uint32_t first_wide_version = 7500;
    std::string_view rest = fbx.substr(magic_size);
    const bool wide = take_number<std::uint32_t>(rest) >= first_wide_version;
    const auto take_size = [&] {
        return wide ? take_number<std::uint64_t>(rest) : take_number<std::uint32_t>(rest);
    };
    std::vector<FbxRecord> records;
    for (std::uint64_t section_end = 0; !rest.empty();) {
        const bool is_section = fbx.size() - rest.size() >= section_end;
        const std::uint64_t end = take_size();
        if (is_section && end == 0) {
            break;
        }
        section_end = std::max(section_end, end);
        take_size();
        const std::uint64_t size = take_size();
        const std::string_view name = take_bytes(rest, take_number<std::uint8_t>(rest));
        const std::string_view values = take_bytes(rest, size);
        if (names.contains(name)) {
            records.push_back({name, binary_values(values)});
        }
    }
    return records;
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
            records.back().values.emplace_back(word);
        }
    }
    return records;
}

}  // namespace

std::vector<FbxRecord> fbx_records(std::string_view fbx, const std::set<std::string_view>& names) {
    return fbx.starts_with("Kaydara FBX Binary") ? binary_records(fbx, names)
                                                 : text_records(fbx, names);
}

}  // namespace troupe::import

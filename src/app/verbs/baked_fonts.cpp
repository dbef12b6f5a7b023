#include "verbs/baked_fonts.hpp"

#include "scene/file_paths.hpp"

#include <troupe/ext/file_names.hpp>
#include <troupe/ext/files.hpp>
#include <troupe/ext/scenes.hpp>
#include <troupe/ext/text.hpp>
#include <troupe/text/unicode.hpp>

namespace troupe::app {
namespace {

void gather_strings(const Value& value, std::string& all) {
    if (const auto* string = std::get_if<std::string>(&value.data())) {
        all.append(*string).append("\n");
    } else if (const auto* items = std::get_if<Value::List>(&value.data())) {
        for (const Value& item : *items) {
            gather_strings(item, all);
        }
    } else if (const auto* members = std::get_if<Value::Map>(&value.data())) {
        for (const auto& [key, member] : *members) {
            // The keys of "catalogs" are languages, which may have digits of their own.
            if (const auto* languages = std::get_if<Value::Map>(&member.data());
                languages != nullptr && key == "catalogs") {
                for (const auto& language : *languages) {
                    all += text::format_number(-123456789.5, language.first) +
                           text::format_number(0, language.first) + '\n';
                }
            }
            gather_strings(member, all);
        }
    }
}

}  // namespace

text::Subsets fonts_needed_by(const scene::FileGraph& graph) {
    std::string all;
    std::vector<std::shared_ptr<const text::Font>> own_fonts;
    for (const auto& [file, node] : graph) {
        if (node.is_slot || node.is_model || !std::filesystem::is_regular_file(file)) {
            continue;
        }
        const std::string ending = ext::lower_case(ext::name_of(ext::path_of(file).extension()));
        try {
            if (ending == ".lua") {
                all += ext::decode_text(ext::read_file(file)) + '\n';
            } else if (std::ranges::count(text::font_endings, ending) > 0) {
                own_fonts.push_back(std::make_shared<text::Font>(ext::read_file(file)));
            } else if (scene::is_json_file(file)) {
                gather_strings(ext::read_json(file), all);
            }
        } catch (const Error&) {
            continue;  // The scene has been checked, so this is a behaviour's own kind of data.
        }
    }
    return text::subsets_for(all, std::move(own_fonts));
}

}  // namespace troupe::app

#include "catalog.hpp"

#include <troupe/ext/scenes.hpp>
#include <troupe/text/unicode.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace troupe::text {
namespace {

bool is_plural_form(std::string_view name) {
    constexpr std::array forms{"zero", "one", "two", "few", "many", "other"};
    return name.starts_with('=') || std::ranges::find(forms, name) != forms.end();
}

std::optional<double> number_in(const Value& value) {
    return std::visit(
        []<class T>(const T& held) -> std::optional<double> {
            if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) {
                return static_cast<double>(held);
            }
            return std::nullopt;
        },
        value.data());
}

/// Replaces each "{name}" by what `value_of` gives for it. "{{" stands for a brace.
std::string substitute(std::string_view pattern, const auto& value_of) {
    std::string result;
    while (!pattern.empty()) {
        const bool is_doubled = pattern.starts_with("{{") || pattern.starts_with("}}");
        const std::size_t close =
            pattern.front() == '{' && !is_doubled ? pattern.find('}') : std::string_view::npos;
        if (close == std::string_view::npos) {
            result += pattern.front();
            pattern.remove_prefix(is_doubled ? 2 : 1);
        } else {
            result += value_of(std::string{pattern.substr(1, close - 1)});
            pattern.remove_prefix(close + 1);
        }
    }
    return result;
}

const std::string& form_for(const Catalog::Forms& forms, const Values& values,
                            const std::string& language) {
    const auto count = values.find("count");
    const std::optional<double> number =
        count == values.end() || forms.size() == 1 ? std::nullopt : number_in(count->second);
    if (number) {
        for (const std::string& name :
             {fmt::format("={}", *number), plural_form(*number, language)}) {
            if (const auto found = forms.find(name); found != forms.end()) {
                return found->second;
            }
        }
    }
    return forms.at("other");
}

}  // namespace

Catalog::Catalog(const std::string& file) : file_{file} {
    const Value whole = ext::read_json(file);
    const auto* members = std::get_if<Value::Map>(&whole.data());
    if (members == nullptr) {
        throw Error{file + R"(: a catalog is an object of keys and texts, as in {"play": "Play"})"};
    }
    for (const auto& [key, value] : *members) {
        add(key, value);
    }
}

void Catalog::add(const std::string& key, const Value& value) {
    const auto refuse = [&](const char* fault) {
        throw Error{fmt::format(R"({}: the key "{}" {})", file_, key, fault)};
    };
    const auto text_of = [&](const Value& form) {
        if (!std::holds_alternative<std::string>(form.data())) {
            refuse("needs a text in quotes");
        }
        return form.text();
    };
    const auto* members = std::get_if<Value::Map>(&value.data());
    const auto is_form = [](const auto& member) { return is_plural_form(member.first); };
    Forms forms;
    if (members == nullptr) {
        forms["other"] = text_of(value);
    } else if (!std::ranges::all_of(*members, is_form) || members->empty()) {
        for (const auto& [name, member] : *members) {
            add(fmt::format("{}.{}", key, name), member);
        }
        return;
    } else {
        for (const auto& [name, form] : *members) {
            forms[name] = text_of(form);
        }
    }
    if (!forms.contains("other")) {
        refuse(R"(has plural forms, so it needs the form "other")");
    }
    if (!entries_.try_emplace(key, std::move(forms)).second) {
        refuse("is given twice");
    }
}

std::vector<std::string> Catalog::slips() const {
    std::vector<std::string> found;
    for (const auto& [key, forms] : entries_) {
        for (const auto& [form, text] : forms) {
            const std::size_t color = text.find("[color=");
            if (const std::size_t brace = text.rfind('{');
                brace != std::string::npos && text.find('}', brace) == std::string::npos &&
                text.find("{{") == std::string::npos) {
                found.push_back(
                    fmt::format(R"({}: the text of "{}" has a "{{" with no "}}")", file_, key));
            } else if (color != std::string::npos && text.find("[color=#", color) != color) {
                found.push_back(fmt::format(
                    R"({}: the text of "{}" needs a colour such as [color=#ff0000])", file_, key));
            }
        }
    }
    return found;
}

std::string fill_in(const Catalog::Forms& forms, const Values& values, const std::string& language,
                    std::string (*quote)(std::string_view)) {
    return substitute(form_for(forms, values, language), [&](const std::string& name) {
        const auto found = values.find(name);
        if (found == values.end()) {
            return '{' + name + '}';
        }
        const std::optional<double> number = number_in(found->second);
        return number ? format_number(*number, language) : quote(found->second.text());
    });
}

std::set<std::string> names_in(const Catalog::Forms& forms) {
    std::set<std::string> names;
    if (forms.size() > 1) {
        names.insert("count");
    }
    for (const auto& [form, pattern] : forms) {
        substitute(pattern,
                   [&names](const std::string& name) { return *names.insert(name).first; });
    }
    return names;
}

}  // namespace troupe::text

#include "shader_file.hpp"

#include <troupe/core/error.hpp>
#include <troupe/ext/drawable.hpp>
#include <troupe/ext/files.hpp>
#include <troupe/ext/text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <mutex>

namespace troupe::visuals {
namespace {

constexpr std::uintmax_t largest_shader = 1U << 20U;

std::string shader_bytes(const std::string& file) {
    std::string cause = "it is larger than the limit of 1 MiB";
    try {
        std::string bytes = ext::read_file(ext::path_of(file), {.max_bytes = largest_shader + 1});
        if (bytes.size() <= largest_shader) {
            return bytes;
        }
    } catch (const ext::FileError& error) {
        cause = error.code().message();
    }
    throw Error{fmt::format("cannot read the shader {}: {}", file, cause)};
}

std::string text_of(const std::string& file) {
    std::string text = shader_bytes(file);
    try {
        text = ext::decode_text(std::move(text));
    } catch (const Error& error) {
        throw Error{fmt::format("cannot read the shader {}: {}", file, error.what())};
    }
    if (text.find('\0') != std::string::npos) {
        throw Error{fmt::format("the shader {} has a NUL byte, so it is not text", file)};
    }
    // Some drivers refuse any character outside ASCII, even in a comment.
    std::ranges::replace_if(text, [](char c) { return static_cast<unsigned char>(c) > 127; }, ' ');
    return text;
}

bool has_word(std::string_view text, std::string_view word) {
    const auto is_letter = [text](std::size_t at) {
        return at < text.size() &&
               (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
    };
    for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
        if (!is_letter(at - 1) && !is_letter(at + word.size())) {
            return !word.empty();
        }
    }
    return false;
}

glm::vec4 numbers_in(const Value& value) {
    if (std::holds_alternative<std::string>(value.data())) {
        return {ext::linear(value.as<Color>()), 1};
    }
    if (const bool* flag = std::get_if<bool>(&value.data())) {
        return glm::vec4{*flag ? 1.0F : 0.0F};
    }
    if (!std::holds_alternative<Value::List>(value.data()) &&
        !std::holds_alternative<Value::Floats>(value.data())) {
        return glm::vec4{value.as<float>()};
    }
    const auto list = value.as<std::vector<float>>();
    glm::vec4 numbers{0, 0, 0, 1};
    if (list.empty() || list.size() > 4) {
        throw Error{"a vector has up to 4 numbers"};
    }
    std::ranges::copy(list, &numbers.x);
    return numbers;
}

}  // namespace

std::shared_ptr<const DrawShader> read_shader(const std::string& file, std::string_view function,
                                              std::string_view parameter) {
    if (file.empty()) {
        return nullptr;
    }
    static std::mutex mutex;
    static std::map<std::string, std::weak_ptr<const DrawShader>> last_read;
    std::string text = text_of(file);
    if (!has_word(text, function)) {
        throw Error{
            fmt::format("the shader {} must define void {}({})", file, function, parameter)};
    }
    const std::scoped_lock lock{mutex};
    std::shared_ptr<const DrawShader> shader = last_read[file].lock();
    if (!shader || shader->source != text) {
        shader = std::make_shared<const DrawShader>(DrawShader{file, std::move(text)});
        last_read[file] = shader;
    }
    return shader;
}

std::map<std::string, glm::vec4> uniforms_for(std::vector<const DrawShader*> shaders,
                                              const std::map<std::string, Value>& values) {
    std::map<std::string, glm::vec4> uniforms;
    std::erase(shaders, nullptr);
    std::string files;
    std::string sources;
    for (const DrawShader* shader : shaders) {
        files += (files.empty() ? "" : " or ") + shader->file;
        sources += shader->source + '\n';
    }
    for (const auto& [name, value] : values) {
        if (!has_word(sources, name)) {
            throw Error{fmt::format(R"(the uniform "{}" is not in {})", name,
                                    files.empty() ? R"(any shader: give a "shader")" : files)};
        }
        try {
            uniforms[name] = numbers_in(value);
        } catch (const Error& error) {
            throw Error{fmt::format(
                R"(the uniform "{}" must be a number, a bool, a vector or a colour: {})", name,
                error.what())};
        }
    }
    return uniforms;
}

}  // namespace troupe::visuals

#include "message_log.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cctype>

namespace troupe::editor {
namespace {

bool mentions(std::string_view text, std::string_view part) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    return part.empty() || !std::ranges::search(text, part, {}, lower, lower).empty();
}

bool passes(const Delivery& delivery, const LogFilter& filter) {
    return (mentions(delivery.from, filter.actor) || mentions(delivery.to, filter.actor)) &&
           (filter.type.empty() ? delivery.type != "InputPointer"
                                : mentions(delivery.type, filter.type));
}

}  // namespace

std::streamsize MessageLog::xsputn(const char* text, std::streamsize count) {
    std::string_view rest{text, static_cast<std::size_t>(count)};
    for (std::size_t end = rest.find('\n'); end != std::string_view::npos; end = rest.find('\n')) {
        unfinished_ += rest.substr(0, end);
        rest.remove_prefix(end + 1);
        end_line();
    }
    unfinished_ += rest;
    return count;
}

MessageLog::int_type MessageLog::overflow(int_type character) {
    if (character != traits_type::eof()) {
        const char text = traits_type::to_char_type(character);
        xsputn(&text, 1);
    }
    return traits_type::not_eof(character);
}

void MessageLog::end_line() {
    const std::size_t bytes = unfinished_.size();
    bytes_ += bytes;
    lines_.push_back({.text = std::exchange(unfinished_, {}), .bytes = bytes});
    while (lines_.size() > most_lines_ || bytes_ > most_bytes_) {
        bytes_ -= lines_.front().bytes;
        lines_.pop_front();
    }
}

const Delivery& MessageLog::read(Line& line) {
    if (line.text.empty()) {
        return line.delivery;
    }
    auto json = nlohmann::ordered_json::parse(std::exchange(line.text, {}), nullptr, false);
    if (json.is_object()) {
        const auto text = [&](const char* key) {
            return json[key].is_string() ? json[key].get<std::string>() : "";
        };
        const auto number = [&](const char* key) {
            return json[key].is_number() ? json[key].get<std::uint64_t>() : 0;
        };
        line.delivery = {.step = number("step"),
                         .id = number("id"),
                         .cause = number("cause"),
                         .type = text("type"),
                         .from = text("from"),
                         .to = text("to"),
                         .with = json["with"].empty() ? "" : json["with"].dump(),
                         .outcome = text("outcome")};
    }
    return line.delivery;
}

std::vector<const Delivery*> MessageLog::matching(const LogFilter& filter) {
    std::vector<const Delivery*> found;
    for (Line& line : lines_) {
        if (const Delivery& delivery = read(line); passes(delivery, filter)) {
            found.push_back(&delivery);
        }
    }
    return found;
}

std::vector<Delivery> MessageLog::chain(std::uint64_t id) {
    std::vector<Delivery> found;
    for (auto line = lines_.rbegin(); line != lines_.rend() && id != 0; ++line) {
        if (const Delivery& delivery = read(*line); delivery.id == id) {
            found.push_back(delivery);
            id = delivery.cause;
        }
    }
    std::ranges::reverse(found);
    return found;
}

void MessageLog::clear() {
    lines_.clear();
    bytes_ = 0;
}

}  // namespace troupe::editor

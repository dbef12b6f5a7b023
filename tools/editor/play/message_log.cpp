#include "message_log.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cctype>

namespace troupe::editor {
namespace {

bool mentions(std::string_view text, std::string_view part) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    return part.empty() || !std::ranges::search(text, part, {}, lower, lower).empty();
}

/// Whether a trace's line is for input that comes with every move of the mouse.
bool is_noise(std::string_view line) {
    constexpr std::string_view key = R"("type": ")";
    const std::string_view type = line.substr(std::min(line.find(key), line.size()));
    return std::ranges::any_of(std::array{"InputPointer\"", "InputResize\"", "SimulateHand\"",
                                          "SimulateHead\"", "SimulateFocus\""},
                               [&](const char* name) {
                                   return !type.empty() &&
                                          type.substr(key.size()).starts_with(name);
                               });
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
    const bool noise = is_noise(unfinished_);
    lines_.push_back({.text = std::exchange(unfinished_, {}), .bytes = bytes, .is_noise = noise});
    noise_ += noise ? 1 : 0;
    thin_noise();
    while (lines_.size() > most_lines_ || bytes_ > most_bytes_) {
        bytes_ -= lines_.front().bytes;
        noise_ -= lines_.front().is_noise ? 1 : 0;
        lines_.pop_front();
    }
}

/// Limits noise to a fifth of the lines, so that it does not push out the game's own messages.
void MessageLog::thin_noise() {
    if (noise_ <= most_lines_ / 5) {
        return;
    }
    std::deque<Line> kept;
    for (Line& line : lines_) {
        if (line.is_noise && noise_ > most_lines_ / 10) {
            --noise_;
            bytes_ -= line.bytes;
        } else {
            kept.push_back(std::move(line));
        }
    }
    lines_ = std::move(kept);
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
        if (line.is_noise && filter.type.empty()) {
            continue;
        }
        if (const Delivery& delivery = read(line);
            mentions(delivery.type, filter.type) &&
            (mentions(delivery.from, filter.actor) || mentions(delivery.to, filter.actor))) {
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
    bytes_ = noise_ = 0;
}

}  // namespace troupe::editor

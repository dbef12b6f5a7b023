#include "message_log.hpp"

#include "json/writer.hpp"
#include "panels/tree_rows.hpp"

#include <algorithm>
#include <array>

namespace troupe::editor {
namespace {

bool mentions(std::string_view text, std::string_view part) {
    return find_in_any_case(text, part) != std::string_view::npos;
}

/// Whether it is input that comes with every move of the mouse or of a hand.
bool is_noise(const Delivery& delivery) {
    constexpr auto types =
        std::to_array<std::string_view>({"InputPointer", "InputResize", "SimulateHand",
                                         "SimulateHead", "SimulateFocus", "XrSample"});
    return std::ranges::count(types, delivery.type) > 0;
}

std::size_t bytes_of(const Delivery& it) {
    return it.type.size() + it.from.size() + it.to.size() + it.with.size();
}

}  // namespace

Delivery Delivery::of(const ext::TraceLine& line) {
    std::string with;
    if (!line.with.empty()) {
        json::append_json(with, line.with);
    }
    return {line.step, line.id, line.cause,      line.type->name,
            line.from, line.to, std::move(with), Value{line.outcome}.text()};
}

void MessageLog::add(Delivery delivery) {
    bytes_ += bytes_of(delivery);
    noise_ += is_noise(delivery) ? 1 : 0;
    lines_.push_back(std::move(delivery));
    // Noise is limited to a fifth of the lines, so that it does not push out the game's messages.
    if (noise_ > most_lines_ / 5) {
        std::erase_if(lines_, [this](const Delivery& line) {
            const bool goes = noise_ > most_lines_ / 10 && is_noise(line);
            if (goes) {
                forget(line);
            }
            return goes;
        });
    }
    for (; lines_.size() > most_lines_ || bytes_ > most_bytes_; lines_.pop_front()) {
        forget(lines_.front());
    }
}

void MessageLog::forget(const Delivery& delivery) {
    bytes_ -= bytes_of(delivery);
    noise_ -= is_noise(delivery) ? 1 : 0;
}

std::vector<const Delivery*> MessageLog::matching(const LogFilter& filter) const {
    std::vector<const Delivery*> found;
    for (const Delivery& delivery : lines_) {
        if ((filter.type.empty() ? !is_noise(delivery) : mentions(delivery.type, filter.type)) &&
            (mentions(delivery.from, filter.actor) || mentions(delivery.to, filter.actor))) {
            found.push_back(&delivery);
        }
    }
    return found;
}

std::vector<Delivery> MessageLog::chain(std::uint64_t id) const {
    std::vector<Delivery> found;
    for (auto line = lines_.rbegin(); line != lines_.rend() && id != 0; ++line) {
        if (line->id == id) {
            found.push_back(*line);
            id = line->cause;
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

#include "script.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>

namespace test_runtime {
namespace {

/// Far enough from 0 that a time kept in a float loses whole frames.
constexpr std::int64_t epoch = 4'000'000'000'000'000;

}  // namespace

Script::Script() {
    const char* file = std::getenv("TROUPE_XR_SCRIPT");
    std::ifstream in{file != nullptr ? file : ""};
    if (!in) {
        throw std::runtime_error{"TROUPE_XR_SCRIPT names no file"};
    }
    whole_ = Json::parse(in);
    frames_.push_back(device("start"));
}

bool Script::offers(const char* key, const std::string& name) const {
    const Json& names = device(key);
    return std::find(names.begin(), names.end(), Json(name)) != names.end();
}

const Json& Script::at(std::int64_t frame) {
    while (std::ssize(frames_) <= frame) {
        Json next = frames_.back();
        next.merge_patch(changes(std::ssize(frames_)));
        frames_.push_back(std::move(next));
    }
    return frames_.at(static_cast<std::size_t>(frame));
}

Json Script::changes(std::int64_t frame) const {
    return device("frames").value(std::to_string(frame), Json::object());
}

std::int64_t Script::period() const {
    return static_cast<std::int64_t>(std::ceil(1e9 / device("rate").get<double>()));
}

std::int64_t Script::time_of(std::int64_t frame) const {
    return epoch + frame * period();
}

std::int64_t Script::frame_at(std::int64_t time) const {
    return std::max<std::int64_t>(0, (time - epoch) / period());
}

}  // namespace test_runtime

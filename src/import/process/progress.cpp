#include "process/progress.hpp"

#include <algorithm>
#include <cstdio>

namespace troupe::import {
namespace {

struct Stage {
    std::string name;
    int from = 0;
    int to = 0;
    int reported = -1;
};

// Global state is enough, because each process does one import.
std::FILE* listener = nullptr;
Stage stage;

}  // namespace

void report_progress_to(std::FILE* stream) {
    listener = stream;
}

void begin_stage(std::string name, int from, int to) {
    stage = {std::move(name), from, to};
    report_progress(0);
}

void report_progress(float share) {
    const float done = share > 0 ? std::min(share, 1.0F) : 0;
    const int percent =
        stage.from + static_cast<int>(done * static_cast<float>(stage.to - stage.from));
    if (listener != nullptr && percent > stage.reported) {
        stage.reported = percent;
        std::fprintf(listener, "%d %s\n", percent, stage.name.c_str());
        std::fflush(listener);
    }
}

}  // namespace troupe::import

#include "draw.hpp"

namespace troupe::benchmark {

std::vector<Result> draw(const DrawOptions& /*options*/) {
    return {{"draw", "which needs the renderer", {{"troupe"}}}};
}

std::vector<Result> draw_stereo(const DrawOptions& /*options*/) {
    return {{"draw_stereo", "which needs the renderer", {{"troupe"}}}};
}

std::vector<Result> draw_characters(const DrawOptions& /*options*/) {
    return {{"draw_characters", "which needs the renderer", {{"troupe"}}}};
}

}  // namespace troupe::benchmark

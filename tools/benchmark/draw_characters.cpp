// Times a whole frame of animated characters: the step, the draw list, and the drawing.

#include "animated_crowd.hpp"
#include "draw.hpp"
#include "frame_time.hpp"
#include "os/forked_process.hpp"
#include "pictures.hpp"

#include <troupe/platform/surface.hpp>
#include <troupe/renderer/renderer.hpp>
#include <troupe/visuals/visuals.hpp>

#include <algorithm>
#include <array>
#include <limits>

namespace troupe::benchmark {
namespace {

constexpr std::size_t actors_per_character = 200;
constexpr std::array character_figures{"cpu", "step", "draw_list", "gpu", "calls"};
using CharacterFigures = std::array<double, character_figures.size()>;

CharacterFigures best_frame(const DrawOptions& options) {
    Offscreen surface{{.size = {1920, 1080}, .samples = 4}};
    AnimatedCrowd crowd{std::max<std::size_t>(options.actors / actors_per_character, 1)};
    Renderer renderer;
    GpuTimer timer;
    const DrawCamera camera{crowd.viewpoint()};
    const View view{camera.pose, camera.projection(16.0F / 9), surface.framebuffer()};
    CharacterFigures best{};
    best.fill(std::numeric_limits<double>::infinity());
    for (unsigned pass = 0; pass <= options.rounds; ++pass) {
        double step = 0;
        double listing = 0;
        DrawCost cost;
        const double cpu = cpu_time_of([&] {
            const double start = os::thread_nanoseconds();
            crowd.world().step();
            step = os::thread_nanoseconds() - start;
            const DrawList& list = crowd.world().subsystem<Visuals>().draw_list();
            listing = os::thread_nanoseconds() - start - step;
            timer.time([&] { cost = renderer.draw(list, view); });
        });
        const CharacterFigures frame{cpu, step, listing, timer.nanoseconds(),
                                     static_cast<double>(cost.draw_calls)};
        std::ranges::transform(best, frame, best.begin(), std::ranges::min);
    }
    if (!options.pictures.empty()) {
        write_picture(surface.read(), options.pictures / "draw_characters-troupe.ppm");
    }
    return best;
}

}  // namespace

std::vector<Result> draw_characters(const DrawOptions& options) {
    const auto start = [&] {
        return [best = best_frame(options)](unsigned question) { return best.at(question); };
    };
    os::ForkedProcess child{"draw_characters", start};
    Result result{"draw_characters", "per frame on one thread, with times in ns", {}};
    for (unsigned figure = 0; figure < character_figures.size(); ++figure) {
        result.figures.push_back({character_figures.at(figure), child.ask(figure)});
    }
    return {result};
}

}  // namespace troupe::benchmark

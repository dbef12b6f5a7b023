// Times a whole frame of particles, as `draw` does for visuals.

#include "frame_time.hpp"
#include "os/forked_process.hpp"
#include "sparks.hpp"

#include <troupe/platform/surface.hpp>
#include <troupe/renderer/renderer.hpp>

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace troupe::benchmark {
namespace {

/// Any other request to the process is the number of a round to time.
constexpr unsigned ask_draw_calls = ~0U - 1;

class ParticleSession {
public:
    explicit ParticleSession(std::size_t particles) : fountains_{particles} {}

    double answer(unsigned question) {
        const DrawCamera camera{
            glm::inverse(glm::lookAt<float, glm::defaultp>({18, 20, 60}, {18, 0, 18}, {0, 1, 0}))};
        const View view{camera.pose, camera.projection(16.0F / 9), surface_.framebuffer()};
        DrawCost cost;
        const auto frame = [&] { cost = renderer_.draw(fountains_.advance(), view); };
        cpu_time_of(frame);
        const double time = cpu_time_of(frame);
        return question == ask_draw_calls ? static_cast<double>(cost.draw_calls) : time;
    }

private:
    Offscreen surface_{{.size = {1920, 1080}, .samples = 1}};
    Renderer renderer_;
    Fountains fountains_;
};

}  // namespace

std::vector<Result> draw_particles(std::size_t particles, unsigned rounds) {
    os::ForkedProcess child{"draw_particles", [particles] {
                                return std::bind_front(
                                    &ParticleSession::answer,
                                    std::make_shared<ParticleSession>(particles));
                            }};
    double best = child.ask(0);
    for (unsigned round = 1; round < rounds; ++round) {
        best = std::min(best, child.ask(round));
    }
    return {{"draw_particles",
             "ns of this thread's CPU per frame",
             {{.subject = "troupe", .value = best, .ceiling = 1e6}}},
            {"draw_particles_calls", "per frame", {{"troupe", child.ask(ask_draw_calls)}}}};
}

}  // namespace troupe::benchmark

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
    explicit ParticleSession(std::unique_ptr<Fountains> fountains)
        : fountains_{std::move(fountains)} {}

    double answer(unsigned question) {
        const DrawCamera camera{
            glm::inverse(glm::lookAt<float, glm::defaultp>({18, 20, 60}, {18, 0, 18}, {0, 1, 0}))};
        const View view{camera.pose, camera.projection(16.0F / 9), surface_.framebuffer()};
        DrawCost cost;
        const auto frame = [&] { cost = renderer_.draw(fountains_->advance(), view); };
        cpu_time_of(frame);
        const double time = cpu_time_of(frame);
        return question == ask_draw_calls ? static_cast<double>(cost.draw_calls) : time;
    }

private:
    Offscreen surface_{{.size = {1920, 1080}, .samples = 1}};
    Renderer renderer_;
    std::unique_ptr<Fountains> fountains_;
};

}  // namespace

std::vector<Result> draw_particles(std::size_t particles, unsigned rounds) {
    const auto session = [particles](const auto& make) {
        return [particles, make] {
            return std::bind_front(&ParticleSession::answer,
                                   std::make_shared<ParticleSession>(make(particles)));
        };
    };
    os::ForkedProcess troupe{"troupe in draw_particles", session(&fountains_of_particles)};
    os::ForkedProcess actors{"actors in draw_particles", session(&fountains_of_actors)};
    double troupes_time = troupe.ask(0);
    double actors_time = actors.ask(0);
    for (unsigned round = 1; round < rounds; ++round) {
        troupes_time = std::min(troupes_time, troupe.ask(round));
        actors_time = std::min(actors_time, actors.ask(round));
    }
    return {{"draw_particles",
             "ns of this thread's CPU per frame",
             {{.subject = "troupe", .value = troupes_time, .ceiling = 1e6},
              {"actors", actors_time, 10}}},
            {"draw_particles_calls", "per frame", {{"troupe", troupe.ask(ask_draw_calls)}}}};
}

}  // namespace troupe::benchmark

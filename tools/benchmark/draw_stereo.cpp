// A headset's frame of a lit field on a floor, seen from its edge by a head that keeps turning.

#include "draw.hpp"
#include "field_world.hpp"
#include "frame_time.hpp"
#include "os/forked_process.hpp"
#include "pictures.hpp"

#include <troupe/behaviours/light.hpp>
#include <troupe/behaviours/sky.hpp>
#include <troupe/behaviours/visual.hpp>
#include <troupe/renderer/renderer.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <limits>

namespace troupe::benchmark {
namespace {

struct Scenario {
    std::string name;
    double moving_share = 0;
    bool outdoors = false;  ///< With the sun's shadows and a sky.
    // These take parts of the work away, to show what limits the GPU.
    int samples = 4;
    int shrink = 1;  ///< Divides the picture's width and height.
    bool empty = false;
};

struct Costs {
    double cpu = std::numeric_limits<double>::infinity();
    double gpu = std::numeric_limits<double>::infinity();
    double calls = 0;
};

void add_scenery(World& world, const Field& field, bool outdoors) {
    const Actor floor = world.spawn<Visual>();
    floor.get<Visual>()->set_mesh(Primitive::plane);
    floor.set("scale", glm::vec3{4 * field.extent().x});
    floor.set("color", Color{0.55F, 0.55F, 0.5F});
    const Actor sun = world.spawn<Light>();
    sun.set("rotation", glm::quat{glm::radians(glm::vec3{-40, 60, 0})});
    sun.get<Light>()->shadows = outdoors;
    if (outdoors) {
        world.spawn<Sky>();
    }
}

StereoView view_of(const Field& field, const Framebuffer& framebuffer, unsigned pass) {
    const glm::mat4 body = glm::translate(glm::mat4{1}, {field.extent().x / 2, 4, 3});
    const float yaw = 0.05F * std::sin(static_cast<float>(pass));
    const glm::mat4 head = glm::rotate(glm::rotate(body, yaw, {0, 1, 0}), -0.2F, {1, 0, 0});
    const glm::mat4 projection = glm::perspective(glm::radians(100.0F), 1.0F, 0.1F, 1000.0F);
    return {.eyes = {Eye{glm::translate(head, {-0.032F, 0, 0}), projection},
                     Eye{glm::translate(head, {0.032F, 0, 0}), projection}},
            .framebuffer = framebuffer};
}

Costs best_of(const Scenario& scenario, const DrawOptions& options) {
    const Field field{options.actors};
    const glm::ivec2 eye = field.scaled({2160, 2160}) / scenario.shrink;
    Offscreen surface{{.size = eye * glm::ivec2{2, 1}, .samples = scenario.samples}};
    FieldWorld world{field, true};
    add_scenery(world.world(), field, scenario.outdoors);
    Renderer renderer;
    GpuTimer timer;
    Costs best;
    const DrawList nothing;
    const std::vector<std::uint32_t> all = field.some(1);
    const std::vector<std::uint32_t> moving = field.some(scenario.moving_share);
    for (unsigned pass = 0; pass <= options.rounds; ++pass) {
        const Poses poses{pass};
        const StereoView view = view_of(field, surface.framebuffer(), pass);
        DrawCost cost;
        const double cpu = cpu_time_of([&] {
            const DrawList& list = world.advance(pass == 0 ? all : moving, poses);
            timer.time([&] { cost = renderer.draw_stereo(scenario.empty ? nothing : list, view); });
        });
        best = {std::min(best.cpu, cpu), std::min(best.gpu, timer.nanoseconds()),
                static_cast<double>(cost.draw_calls)};
    }
    if (!options.pictures.empty()) {
        write_picture(surface.read(), options.pictures / (scenario.name + "-troupe.ppm"));
    }
    return best;
}

}  // namespace

std::vector<Result> draw_stereo(const DrawOptions& options) {
    std::vector<Result> results;
    for (const Scenario& scenario :
         {Scenario{"stereo_still", 0, false},
          {"stereo_all", 1, false},
          {"stereo_sun_still", 0, true},
          {"stereo_sun_all", 1, true},
          {.name = "stereo_sun_one_sample", .outdoors = true, .samples = 1},
          {.name = "stereo_sun_tiny", .outdoors = true, .shrink = 16},
          {.name = "stereo_empty", .empty = true}}) {
        const auto start = [&] {
            return [best = best_of(scenario, options)](unsigned question) {
                return std::array{best.cpu, best.gpu, best.calls}.at(question);
            };
        };
        os::ForkedProcess child{scenario.name, start};
        results.push_back(
            {scenario.name,
             "per frame, with times in ns",
             {{"cpu", child.ask(0)}, {"gpu", child.ask(1)}, {"calls", child.ask(2)}}});
    }
    return results;
}

}  // namespace troupe::benchmark

// Whole frames of a field of gems, from writing the poses to the driver's last call.

#include "draw.hpp"
#include "field_world.hpp"
#include "frame_time.hpp"
#include "os/forked_process.hpp"
#include "peers/peers.hpp"
#include "pictures.hpp"

#include <troupe/ext/files.hpp>
#include <troupe/renderer/renderer.hpp>

#include <fmt/core.h>

namespace troupe::benchmark {
namespace {

constexpr double osg_target = 25;
/// The subjects round their matrices differently, which moves some edges by a sample.
constexpr double most_percent_different = 0.25;

/// Requests to a subject's process. Any other value is the number of a round to time.
enum Question : unsigned { ask_calls = ~0U - 2, ask_bytes, ask_picture };

struct Scenario {
    std::string name;
    double moving_share = 0;
};

class InTroupe : public FieldRenderer {
public:
    InTroupe(const Field& field, const View& view) : world_{field, false}, view_{view} {}

    void frame(std::span<const std::uint32_t> moving, const Poses& poses) override {
        cost = renderer_.draw(world_.advance(moving, poses), view_);
    }

    DrawCost cost;

private:
    FieldWorld world_;
    View view_;
    Renderer renderer_;
};

std::unique_ptr<FieldRenderer> make_in_troupe(const Field& field, const View& view) {
    return std::make_unique<InTroupe>(field, view);
}

/// One subject in one scenario, in its own process.
class DrawSession {
public:
    DrawSession(FieldRendererFactory make, std::size_t actors, const Scenario& scenario,
                std::string picture)
        : field_{actors},
          surface_{{.size = field_.scaled({1920, 1080}), .samples = 1}},
          field_renderer_{make(field_, field_.overview(surface_.framebuffer()))},
          moving_{field_.some(scenario.moving_share)},
          picture_{std::move(picture)} {
        field_renderer_->frame(field_.some(1), Poses{0});
    }

    double answer(unsigned question) {
        if (question == ask_picture) {
            field_renderer_.reset();
            write_picture(surface_.read(), picture_);
            return 0;
        }
        if (question == ask_calls || question == ask_bytes) {
            const DrawCost& cost = dynamic_cast<InTroupe&>(*field_renderer_).cost;
            return static_cast<double>(question == ask_calls ? cost.draw_calls
                                                             : cost.uploaded_bytes);
        }
        // Warm up first, because the previous subject has evicted this subject's data from the
        // caches.
        time_frame(2 * question + 1);
        return time_frame(2 * question + 2);
    }

private:
    double time_frame(unsigned pass) {
        const Poses poses{pass};
        return cpu_time_of([&] { field_renderer_->frame(moving_, poses); });
    }

    Field field_;
    Offscreen surface_;
    std::unique_ptr<FieldRenderer> field_renderer_;
    std::vector<std::uint32_t> moving_;
    std::string picture_;
};

/// The parent process's handle to a `DrawSession`.
struct DrawProcess {
    DrawProcess(std::string name, FieldRendererFactory make, const Scenario& scenario,
                const DrawOptions& options)
        : figure{std::move(name)},
          picture{options.pictures.empty()
                      ? scratch.path()
                      : ext::name_of(options.pictures /
                                     (scenario.name + '-' + figure.subject + ".ppm"))} {
        if (make != nullptr) {
            child.emplace(figure.subject + " in " + scenario.name, [&] {
                return std::bind_front(
                    &DrawSession::answer,
                    std::make_shared<DrawSession>(make, options.actors, scenario, picture));
            });
        }
    }

    void time(unsigned round) {
        if (child) {
            const double time = child->ask(round);
            figure.value = std::min(figure.value.value_or(time), time);
        }
    }

    TemporaryFile scratch{[](std::ostream& /*empty*/) {}, ".ppm"};
    Figure figure;
    std::string picture;
    /// Empty for an absent subject.
    std::optional<os::ForkedProcess> child;
};

void measure(const Scenario& scenario, const DrawOptions& options, std::vector<Result>& results) {
    DrawProcess troupe{"troupe", options.troupe ? make_in_troupe : nullptr, scenario, options};
    DrawProcess osg{"osg", options.osg ? osg_field_renderer() : nullptr, scenario, options};
    osg.figure.target = osg_target;
    for (unsigned round = 0; round < options.rounds; ++round) {
        troupe.time(round);
        osg.time(round);
    }
    const std::string& name = scenario.name;
    results.push_back({name, "ns of this thread's CPU per frame", {troupe.figure, osg.figure}});
    if (troupe.child) {
        results.push_back(
            {name + "_calls", "per frame", {{"troupe", troupe.child->ask(ask_calls)}}});
        results.push_back(
            {name + "_bytes", "uploaded per frame", {{"troupe", troupe.child->ask(ask_bytes)}}});
        troupe.child->ask(ask_picture);
    }
    if (osg.child) {
        osg.child->ask(ask_picture);
    }
    if (troupe.child && osg.child) {
        const double percent = percent_different(troupe.picture, osg.picture);
        if (percent > most_percent_different) {
            throw std::runtime_error{fmt::format(
                "{}: {:.1f}% of osg's pixels differ from Troupe's; --pictures keeps both", name,
                percent)};
        }
        results.push_back({name + "_pixels", "% that differ from Troupe's", {{"osg", percent}}});
    }
}

}  // namespace

std::vector<Result> draw(const DrawOptions& options) {
    std::vector<Result> results;
    measure({"draw_still", 0}, options, results);
    measure({"draw_1pct", 0.01}, options, results);
    measure({"draw_all", 1}, options, results);
    return results;
}

}  // namespace troupe::benchmark

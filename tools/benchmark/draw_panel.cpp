// Times a whole frame of a panel of controls, while it is still and while one of them changes.

#include "draw.hpp"
#include "frame_time.hpp"
#include "os/forked_process.hpp"

#include <troupe/core/world.hpp>
#include <troupe/platform/surface.hpp>
#include <troupe/renderer/renderer.hpp>
#include <troupe/ui/ui.hpp>
#include <troupe/visuals/visuals.hpp>

#include <algorithm>

namespace troupe::benchmark {
namespace {

constexpr int actors_per_control = 100;
constexpr int panel_columns = 16;

class PanelSession {
public:
    PanelSession(std::size_t controls, bool changes) : changes_{changes} {
        const Actor root = world_.spawn<ui::Panel>();
        ui::Panel& panel = *root.get<ui::Panel>();
        panel.screen = glm::vec2{0.5F};
        panel.layout = ui::Panel::Layout::grid;
        panel.columns = panel_columns;
        constexpr std::array types{"Slider", "Button", "Toggle", "TextField"};
        for (std::size_t index = 0; index < controls; ++index) {
            const Actor control = world_.spawn({.parent = root});
            const std::string type = types.at(index % types.size());
            control.add(type);
            control.set(type + ".text", "Item " + std::to_string(index));
        }
        slider_ = root.children().front().get<ui::Slider>();
        frame();
    }

    double answer(unsigned question) {
        const double time = cpu_time_of([this] { frame(); });
        const std::array figures{time, static_cast<double>(cost_.draw_calls),
                                 static_cast<double>(cost_.uploaded_bytes), laid_out_ ? 1.0 : 0.0};
        return figures.at(question);
    }

private:
    static Registry registry() {
        Registry types;
        add_ui(types);
        return types;
    }

    void frame() {
        slider_->value = changes_ ? 1 - slider_->value : 0;
        world_.step();
        const DrawList& list = world_.subsystem<Visuals>().draw_list();
        cost_ = renderer_.draw(list, {.framebuffer = surface_.framebuffer()});
        // Every layout gives new marks.
        laid_out_ = std::exchange(marks_, list.panels.at(0).marks) != list.panels.at(0).marks;
    }

    Offscreen surface_{{.size = {1920, 1080}, .samples = 1}};
    Renderer renderer_;
    World world_{registry(), {.threads = 1}};
    ui::Slider* slider_ = nullptr;
    bool changes_;
    DrawCost cost_;
    std::shared_ptr<const void> marks_;
    bool laid_out_ = false;
};

}  // namespace

std::vector<Result> draw_panel(std::size_t actors, unsigned rounds) {
    const std::size_t controls = std::max<std::size_t>(actors / actors_per_control, 1);
    std::vector<Result> results{{"draw_panel", "ns of this thread's CPU per frame"},
                                {"draw_panel_calls", "per frame"},
                                {"draw_panel_bytes", "uploaded per frame"},
                                {"draw_panel_layouts", "per frame"}};
    for (const bool changes : {false, true}) {
        os::ForkedProcess process{"draw_panel", [controls, changes] {
                                      return std::bind_front(
                                          &PanelSession::answer,
                                          std::make_shared<PanelSession>(controls, changes));
                                  }};
        // The time is the best of the rounds, and each count is the worst.
        for (unsigned figure = 0; figure < results.size(); ++figure) {
            std::vector<double> values(rounds);
            std::ranges::generate(values, [&] { return process.ask(figure); });
            results[figure].figures.push_back(
                {changes ? "changing" : "troupe",
                 figure == 0 ? std::ranges::min(values) : std::ranges::max(values)});
        }
    }
    return results;
}

}  // namespace troupe::benchmark

#include <troupe/visuals/visuals.hpp>

#include "visual_world.hpp"
#include "visuals/bounds.hpp"

#include <troupe/core/world.hpp>
#include <troupe/ext/parallel.hpp>

#include <algorithm>

namespace troupe {
namespace {

Value::Map summary_of(const DrawList& list) {
    std::uint64_t count = list.gauges.size() + list.labels.size() + list.panels.size();
    std::uint64_t triangles = 0;
    for (const DrawBatch& batch : list.batches) {
        count += batch.instances.size();
        triangles += batch.instances.size() * (batch.model->meshes[batch.part].indices.size() / 3);
    }
    const visuals::Bounds bounds = visuals::bounds_of(list);
    return {{"count", count},
            {"triangles", triangles},
            {"min", bounds.empty() ? Value{} : Value{bounds.min}},
            {"max", bounds.empty() ? Value{} : Value{bounds.max}}};
}

/// Draws white text over a dark copy, so that it can be read on any background.
void add_to_corner(const std::string& text, DrawList& list) {
    constexpr float line = 0.028F;
    constexpr glm::vec2 shadow{0.001F, 0.0018F};
    const auto lines = static_cast<float>(std::ranges::count(text, '\n') + 1);
    const glm::vec2 place{0.012F, 0.985F - (lines * line / 2)};
    DrawLabel label{.sign = {.screen = place + shadow, .color = {0, 0, 0, 1}, .topmost = true},
                    .text = text,
                    .size = line,
                    .align = Align::left};
    list.labels.push_back(label);
    label.sign = {.screen = place, .topmost = true};
    list.labels.push_back(std::move(label));
}

}  // namespace

Visuals::Visuals() = default;
Visuals::~Visuals() = default;

void Visuals::describe(SubsystemType<Visuals>& type) {
    type.name("visuals")
        .doc("Holds everything that is to be drawn.")
        .needs<Spatial>()
        .attaches<&Visuals::attach>()
        .property("background", &Visuals::background,
                  {.doc = "The colour shown where nothing is drawn"})
        .property("ambient", &Visuals::ambient, {.doc = "The light that reaches every surface"})
        .property("exposure", &Visuals::exposure, {.doc = "Multiplies all light", .min = 0})
        .property("tone_mapping", &Visuals::tone_mapping,
                  {.doc = "How bright light is mapped into the display's range"})
        .property("shadow_distance", &Visuals::shadow_distance,
                  {.doc = "How far from the eye shadows are drawn, in metres", .min = 0})
        .property("lamp_shadows", &Visuals::lamp_shadows,
                  {.doc = "How many point and spot lights may cast shadows at once",
                   .max = DrawEffects::most_lamp_shadows})
        .property("ambient_occlusion", &Visuals::ambient_occlusion,
                  {.doc = "How strongly corners are darkened; 0 is off, and 1 is natural",
                   .min = 0,
                   .max = 8})
        .property("ambient_occlusion_radius", &Visuals::ambient_occlusion_radius,
                  {.doc = "From how many metres a surface darkens another", .min = 0.001})
        .property("bloom", &Visuals::bloom,
                  {.doc = "How strongly bright light glows; 0 is off", .min = 0, .max = 8})
        .property("bloom_threshold", &Visuals::bloom_threshold,
                  {.doc = "The brightness above which light glows; white is 1", .min = 0})
        .property("detail_error", &Visuals::detail_error,
                  {.doc = "Pixels by which a simpler mesh may differ; 0 always draws the full mesh",
                   .min = 0});
}

void Visuals::attach() {
    contents_ = std::make_unique<visuals::VisualWorld>(world().subsystem<Spatial>(),
                                                       world().limits().lanes);
}

const DrawList& Visuals::draw_list(float blend, std::optional<float> aspect) {
    DrawList& list = contents_->gather(blend, aspect);
    list.background = ext::linear(background);
    list.ambient = ext::linear(ambient);
    list.exposure = exposure;
    list.threads = ext::available_threads(world());
    list.tone_mapping = tone_mapping;
    list.shadow_distance = shadow_distance;
    list.effects = {lamp_shadows, ambient_occlusion, ambient_occlusion_radius, bloom,
                    bloom_threshold};
    list.detail_error = detail_error;
    for (const auto& [line, until] : lines_) {
        list.lines.push_back(line);
    }
    list.lines.insert(list.lines.end(), frame_lines_.begin(), frame_lines_.end());
    frame_lines_.clear();
    if (!caption_.empty()) {
        add_to_corner(std::exchange(caption_, {}), list);
    }
    return list;
}

std::optional<DrawIndex> Visuals::index_of(Actor actor) {
    return actor ? contents_->index_of(actor) : std::nullopt;
}

void Visuals::draw_line(glm::vec3 from, glm::vec3 to, Color color, double seconds) {
    const DrawLine line{from, to, {ext::linear(color), 1}};
    write([this, line, seconds] { lines_.emplace_back(line, world().time() + seconds); });
}

void Visuals::phase(Phase phase, float dt) {
    if (phase == Phase::input) {
        frame_lines_.clear();
        // A margin of half a step keeps the lines that this step's inputs have just drawn.
        const double now = world().time() - (dt / 2);
        std::erase_if(lines_, [now](const auto& line) { return !(line.second > now); });
    }
}

void Visuals::add_caption(std::string text) {
    caption_ = caption_.empty() ? std::move(text) : caption_ + '\n' + text;
}

void Visuals::add_line(glm::vec3 from, glm::vec3 to, Color color) {
    frame_lines_.push_back({from, to, {ext::linear(color), 1}});
}

void Visuals::dump(Actor actor, Value::Map& entries) {
    if (actor) {
        entries.emplace_back("drawn", contents_->draws(actor));
    } else {
        entries.emplace_back("visuals", summary_of(draw_list()));
    }
}

}  // namespace troupe

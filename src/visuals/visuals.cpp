#include <troupe/visuals/visuals.hpp>

#include "bounds.hpp"
#include "visual_world.hpp"

#include <troupe/core/world.hpp>

namespace troupe {
namespace {

Value::Map summary_of(const DrawList& list) {
    std::uint64_t count = list.gauges.size() + list.labels.size();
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

}  // namespace

Visuals::Visuals() = default;
Visuals::~Visuals() = default;

void Visuals::describe(SubsystemType<Visuals>& type) {
    type.name("visuals")
        .doc("All that there is to draw.")
        .needs<Spatial>()
        .attaches<&Visuals::attach>()
        .property("background", &Visuals::background, {.doc = "What is seen where nothing is"})
        .property("ambient", &Visuals::ambient, {.doc = "The light that reaches every surface"});
}

void Visuals::attach() {
    contents_ =
        std::make_unique<detail::VisualWorld>(world().subsystem<Spatial>(), world().limits().lanes);
}

const DrawList& Visuals::draw_list(float blend) {
    DrawList& list = contents_->gather(blend);
    list.background = detail::linear(background);
    list.ambient = detail::linear(ambient);
    return list;
}

void Visuals::dump(Actor actor, Value::Map& entries) {
    if (actor) {
        entries.emplace_back("drawn", contents_->draws(actor));
    } else {
        entries.emplace_back("visuals", summary_of(draw_list()));
    }
}

}  // namespace troupe

#include <troupe/ext/functions.hpp>
#include <troupe/spatial/proximity.hpp>

#include "proximity_index.hpp"
#include "spaces.hpp"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <cmath>

namespace troupe {
namespace {

using Region = spatial::ProximityIndex::Region;

constexpr double endless = std::numeric_limits<double>::infinity();
constexpr float smallest_cell = 0.001F;

bool finite(glm::vec3 point) {
    return !glm::any(glm::isnan(point)) && !glm::any(glm::isinf(point));
}

Region ball(glm::vec3 centre, float radius) {
    if (!finite(centre) || std::isnan(radius) || radius < 0) {
        throw Error{"a proximity query needs a finite point, and a radius of 0 or more"};
    }
    return {centre, radius, glm::dvec3{-endless}, glm::dvec3{endless}};
}

Region inside(const Box& box) {
    if (!finite(box.min) || !finite(box.max) || glm::any(glm::lessThan(box.max, box.min))) {
        throw Error{"a proximity query needs a finite box, whose min is not above its max"};
    }
    return {(glm::dvec3{box.min} + glm::dvec3{box.max}) / 2.0, endless, box.min, box.max};
}

}  // namespace

Proximity::Proximity() = default;
Proximity::~Proximity() = default;

namespace {

std::vector<Actor> actors_within(const Proximity& all, glm::vec3 point, float radius,
                                 std::string_view tag, std::optional<std::size_t> most) {
    return all.within(point, radius, tag, most.value_or(SIZE_MAX));
}

std::vector<Actor> actors_in_box(const Proximity& all, glm::vec3 min, glm::vec3 max,
                                 std::string_view tag) {
    return all.within(Box{min, max}, tag);
}

Actor nearest_actor(const Proximity& all, glm::vec3 point, float radius, std::string_view tag) {
    return all.nearest(point, radius, tag);
}

}  // namespace

void Proximity::describe(SubsystemType<Proximity>& type) {
    type.name("proximity")
        .doc("Finds the actors near a point.")
        .needs<Spatial>()
        .attaches<&Proximity::attach>()
        .property("cell_size", &Proximity::cell_size, &Proximity::set_cell_size,
                  {.doc = "In metres; queries are fastest when their radius is close to this size",
                   .min = 0.001});
    ext::expose<actors_within>(type, "within(point, radius, tag?, most?)",
                               "The actors near a point, nearest first");
    ext::expose<actors_in_box>(type, "within_box(min, max, tag?)",
                               "The actors in a box, nearest to its centre first");
    ext::expose<nearest_actor>(type, "nearest(point, radius, tag?)",
                               "The first actor that `within` would give");
}

void Proximity::attach() {
    index_ = std::make_unique<spatial::ProximityIndex>(
        world(), spatial::Spaces::of(world().subsystem<Spatial>()));
    index_->spaces.keep_grids(cell_size_);
    index_->spaces.publish_all();
}

std::vector<Actor> Proximity::within(glm::vec3 point, float radius, std::string_view tag,
                                     std::size_t most) const {
    return index_->within(ball(point, radius), tag, most);
}

std::vector<Actor> Proximity::within(const Box& box, std::string_view tag) const {
    return index_->within(inside(box), tag, SIZE_MAX);
}

Actor Proximity::nearest(glm::vec3 point, float radius, std::string_view tag) const {
    return index_->nearest(ball(point, radius), tag, cell_size_);
}

Actor Proximity::nearest(const Box& box, std::string_view tag) const {
    return index_->nearest(inside(box), tag, cell_size_);
}

void Proximity::set_cell_size(float metres) {
    if (!std::isfinite(metres) || metres < smallest_cell) {
        throw Error{"cell_size must be at least 0.001"};
    }
    write([this, metres] {
        cell_size_ = metres;
        index_->spaces.keep_grids(metres);
    });
}

void Proximity::phase(Phase /*phase*/, float /*dt*/) {
    // With several lanes, the lanes publish in parallel before they run.
    if (ext::lane_count(world()) == 1) {
        index_->spaces.publish_all();
    }
}

}  // namespace troupe

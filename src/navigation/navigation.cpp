#include <troupe/navigation/navigation.hpp>

#include "crowd.hpp"
#include "overlay.hpp"

#include <troupe/behaviours/navigation_link.hpp>
#include <troupe/ext/fields.hpp>
#include <troupe/ext/functions.hpp>
#include <troupe/ext/interfaces.hpp>
#include <troupe/ext/parallel.hpp>
#include <troupe/ext/scenes.hpp>
#include <troupe/ext/worlds.hpp>
#include <troupe/visuals/visuals.hpp>

#include <cmath>

namespace troupe {

void add_navigation(Registry& registry) {
    registry.add<navigation::Navigator, navigation::NavigationLink>();
}

}  // namespace troupe

namespace troupe::navigation {
namespace {

constexpr float least_cell_size = 1.0F / 64;
constexpr float most_cell_size = 4;
constexpr float most_height = 100;

float radius_or_default(std::optional<float> radius) {
    return radius.value_or(Navigator::default_radius);
}

std::vector<Link> links_of(std::set<Actor>& actors) {
    std::erase_if(actors, [](Actor actor) { return !actor.has<NavigationLink>(); });
    std::vector<Link> links;
    for (const Actor actor : actors) {
        if (const auto& link = *actor.get<NavigationLink>(); link.enabled) {
            const glm::mat4 pose = actor.get<Hierarchy>()->world_matrix();
            const glm::vec3 end = pose * glm::vec4{link.to, 1};
            links.push_back({actor, pose[3], end, link.arc});
            if (link.both_ways) {
                links.push_back({actor, end, pose[3], link.arc});
            }
        }
    }
    return links;
}

}  // namespace

void Path::describe(StructType<Path>& type) {
    type.name("NavigationPath")
        .field("points", &Path::points)
        .field("complete", &Path::complete)
        .field("length", &Path::length);
}

Navigation::Navigation() = default;
Navigation::~Navigation() = default;

void Navigation::describe(SubsystemType<Navigation>& type) {
    type.name("navigation")
        .doc("Finds the ground among the static shapes, and moves every Navigator over it.")
        .needs<Visuals>()
        .attaches<&Navigation::attach>()
        .property(
            "height", &Navigation::height,
            {.doc = "The headroom that ground needs, in metres", .min = 0.01, .max = most_height})
        .property("step_height", &Navigation::step_height,
                  {.doc = "The highest step, in metres", .min = 0, .max = most_height})
        .property("slope_degrees", &Navigation::slope_degrees,
                  {.doc = "The steepest slope", .min = 0, .max = 85})
        .property("cell_size", &Navigation::cell_size,
                  {.doc = "The size of the smallest detail, in metres",
                   .min = least_cell_size,
                   .max = most_cell_size})
        .property("layers", &Navigation::layers,
                  {.doc = "The layers of the shapes that count; all of them if absent"})
        .property("overlay", &Navigation::overlay,
                  {.doc = "Draws the mesh, the links and the paths as lines"});
    ext::provides<ext::SceneBaker>(type);
    ext::expose<&Navigation::find_path>(type, "find_path(from, to, radius?)",
                                        "The way between two points, or toward the second");
    ext::expose<&Navigation::nearest_point>(type, "nearest_point(position, radius?)",
                                            "The walkable point near a position, if any");
    type.gizmo({.shape = Gizmo::Shape::overlay, .value = "overlay"});
}

void Navigation::attach() {
    meshes_ = std::make_unique<Meshes>(world());
    crowd_ = std::make_unique<Crowd>(world(), *meshes_);
    overlay_ = std::make_unique<Overlay>();
}

void Navigation::start() {
    // A query may start the subsystem in the middle of a step, when the shapes must not be synced.
    refresh(false);
    hooks_ = {ext::on_step(world(), ext::StepStage::before_inputs,
                           [this] {
                               std::erase_if(navigators_,
                                             [](Actor actor) { return !actor.has<Navigator>(); });
                               navigators_.insert(joining_.begin(), joining_.end());
                               joining_.clear();
                               refresh(true);
                           }),
              ext::on_reparented(world(), [this](Actor /*actor*/) { owners_changed_ = true; })};
    drawable_.show(*this, [this](const glm::mat4& /*pose*/, DrawList& list) { draw(list); });
}

void Navigation::stop() {
    hooks_ = {};
    meshes_->store().write_cache();
}

void Navigation::enrol_navigator(Actor actor) {
    owners_changed_ = true;
    write([this, actor] { joining_.push_back(actor); });
}

void Navigation::enrol_link(Actor actor) {
    write([this, actor] { links_.insert(actor); });
}

void Navigation::refresh(bool syncs_shapes) const {
    // C++ may put anything in a field.
    const auto within = [](float value, float low, float high) {
        return std::fmin(std::fmax(value, low), high);
    };
    auto* shapes = ext::find<ext::StaticShapes>(world(), ext::Start::no);
    if (shapes != nullptr && syncs_shapes) {
        shapes->catch_up();
    }
    meshes_->follow({.shapes = shapes,
                     .layers = layers,
                     .settings = {.cell_size = within(cell_size, least_cell_size, most_cell_size),
                                  .height = within(height, 0, most_height),
                                  .step_height = within(step_height, 0, most_height),
                                  .slope_degrees = within(slope_degrees, 0, 90)},
                     .links = syncs_shapes ? links_of(links_) : std::vector<Link>{},
                     .owners_changed = owners_changed_.exchange(false)});
}

void Navigation::prepare_query(glm::vec3 position, std::optional<float> radius) const {
    if (!std::isfinite(position.x + position.y + position.z + radius.value_or(0))) {
        throw Error{"a navigation query needs finite positions and a finite radius"};
    }
    // An actor starts again when a save is loaded, so no `start` can rely on the ground.
    if (ext::is_starting(world())) {
        throw Error{
            "a navigation query cannot be made in start, since the shapes of a scene that is "
            "loading are not all there yet; ask in update, or in the handler of a message that "
            "start sends"};
    }
    refresh_between_steps();
}

void Navigation::refresh_between_steps() const {
    if (!ext::is_stepping(world()) && !ext::lanes_are_running(world()) &&
        !ext::in_parallel_work()) {
        refresh(true);
    }
}

void Navigation::phase(Phase phase, float dt) {
    if (phase == Phase::update) {
        crowd_->step(navigators_, dt);
    }
}

Path Navigation::find_path(glm::vec3 from, glm::vec3 to, std::optional<float> radius) const {
    prepare_query(from + to, radius);
    const Query query{meshes_->mesh_for(radius_or_default(radius))};
    const std::optional<Spot> start = query.nearest(from);
    const std::optional<Spot> end = query.nearest(to);
    if (!start || !end) {
        return {};
    }
    std::vector<Waypoint> corners;
    Path path{.points = {start->point}, .complete = query.plan(*start, *end, corners)};
    for (const Waypoint& corner : corners) {
        path.length += glm::distance(path.points.back(), corner.position);
        path.points.push_back(corner.position);
    }
    return path;
}

std::optional<glm::vec3> Navigation::nearest_point(glm::vec3 position,
                                                   std::optional<float> radius) const {
    prepare_query(position, radius);
    const std::optional<Spot> spot =
        Query{meshes_->mesh_for(radius_or_default(radius))}.nearest(position);
    return spot ? std::optional{spot->point} : std::nullopt;
}

std::size_t Navigation::tiles_built() const {
    return meshes_->store().built();
}

void Navigation::draw(DrawList& list) {
    if (!overlay) {
        return;
    }
    // A scene that is being edited never steps.
    if (world().steps() == 0) {
        refresh_between_steps();
    }
    std::optional<float> radius;
    const auto draw_path = [&](Actor actor) {
        if (const auto* navigator = actor.get<Navigator>()) {
            radius = radius.value_or(navigator->full_radius());
            Overlay::draw(*navigator, drawable_.drawn(actor)[3], list);
        }
    };
    std::ranges::for_each(navigators_, draw_path);
    std::ranges::for_each(joining_, draw_path);
    overlay_->draw(meshes_->mesh_for(radius_or_default(radius)), list);
}

void Navigation::bake_part() {
    const auto note_radii = [this] {
        for (const Actor actor : std::exchange(joining_, {})) {
            if (const auto* navigator = actor.get<Navigator>()) {
                baked_radii_.insert(navigator->full_radius());
            }
        }
    };
    note_radii();
    for (const Prefab& prefab : ext::loaded_prefabs(world())) {
        if (ext::prefab_has(prefab, ext::description_of<Navigator>())) {
            try {
                const Actor instance = world().spawn(prefab);
                note_radii();
                instance.destroy();
            } catch (const Error&) {
                // A prefab that cannot be spawned here has its mesh built when the game runs.
                continue;
            }
        }
    }
    refresh(true);
    for (const float radius :
         baked_radii_.empty() ? std::set{Navigator::default_radius} : baked_radii_) {
        static_cast<void>(meshes_->mesh_for(radius));
    }
}

ext::SceneBaker::File Navigation::baked_file() {
    return {TileStore::baked_ending, meshes_->store().used_tiles()};
}

}  // namespace troupe::navigation

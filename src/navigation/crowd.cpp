#include "crowd.hpp"

#include <troupe/ext/parallel.hpp>

#include <recastnavigation/DetourObstacleAvoidance.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace troupe::navigation {
namespace {

/// One step plans this many paths, or a share of all if that is more. The rest wait their turn.
constexpr std::size_t least_plans = 32;
constexpr std::size_t steps_to_plan_all = 15;
/// How far a walker looks for others, beyond their radii, and how many seconds ahead.
constexpr float sight = 1.5F;
constexpr float foresight = 1.5F;
/// Walkers on different floors do not meet.
constexpr float floor_gap = 1.5F;
/// Walkers pass each other this far apart, and count as touching within the second distance.
constexpr float elbow_room = 0.05F;
constexpr float touching_gap = 0.25F;
/// The share of an overlap by which each of two walkers is pushed away in one step.
constexpr float push_share = 0.5F;

/// The weights are DetourCrowd's own, and the pattern of samples is that of its "good" quality.
constexpr dtObstacleAvoidanceParams avoidance{.velBias = 0.5F,
                                              .weightDesVel = 2,
                                              .weightCurVel = 0.75F,
                                              .weightSide = 0.75F,
                                              .weightToi = 2.5F,
                                              .horizTime = 2.5F,
                                              .gridSize = 33,
                                              .adaptiveDivs = 7,
                                              .adaptiveRings = 2,
                                              .adaptiveDepth = 3};

glm::vec3 way_between(const Walker& from, const Walker& to) {
    return level(to.feet - from.feet);
}

/// Whether the two would touch soon, if the first went as it wishes.
bool is_in_way(const Walker& self, const Walker& other) {
    const glm::vec3 way = way_between(self, other);
    const glm::vec3 closing = self.wish - other.velocity;
    const float approach = glm::dot(way, closing);
    const float soon = std::min(foresight, self.metres_left / level_length(self.wish));
    return approach > 0 &&
           level_length(way - (closing * std::min(approach / glm::dot(closing, closing), soon))) <
               self.radius + other.radius + elbow_room;
}

/// Two who meet where there is no room to pass would otherwise stand for ever. Those who are bound
/// for the same place only queue.
bool squeeze_past(const Walker& one, const Walker& other) {
    const auto& own = one.navigator().course().goal;
    const auto& others = other.navigator().course().goal;
    return (one.is_squeezing() || other.is_squeezing()) && one.has_goal() && other.has_goal() &&
           own && others && glm::distance(*own, *others) > one.radius + other.radius;
}

}  // namespace

void Crowd::step(const std::set<Actor>& navigators, float dt) {
    dt_ = dt;
    walkers_.clear();
    for (const Actor actor : navigators) {
        if (auto* navigator = actor.get<Navigator>();
            navigator != nullptr && navigator->enabled && !navigator->dormant()) {
            walkers_.emplace_back(*navigator, dt);
        }
    }
    const Walker* last = nullptr;
    for (Walker& walker : walkers_) {
        walker.mesh = last != nullptr && last->radius == walker.radius
                          ? last->mesh
                          : &meshes_.mesh_for(walker.radius);
        last = &walker;
        walker.look_ahead(meshes_.sources());
    }
    choices_.assign(walkers_.size(), {});
    choose_planners();
    each_walker([this](std::size_t index) { walkers_[index].steer(meshes_.ground()); });
    fill_grid();
    each_walker([this](std::size_t index) {
        find_neighbours(index);
        avoid(index);
        keep_apart(index);
    });
    each_walker([this](std::size_t index) {
        walkers_[index].is_as_near_as_it_gets = choices_[index].touches_goal;
        walkers_[index].move(choices_[index].velocity, choices_[index].push);
    });
    std::ranges::for_each(walkers_, &Walker::finish);
    warn_of_missing_ground();
}

void Crowd::each_walker(const std::function<void(std::size_t)>& work) {
    constexpr std::size_t slice_size = 64;
    ext::parallel_for(world_, walkers_.size(), slice_size, [&](std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end; ++index) {
            work(index);
        }
    });
}

void Crowd::choose_planners() {
    std::vector<std::pair<float, std::size_t>> waiting;
    for (std::size_t index = 0; index < walkers_.size(); ++index) {
        if (const float urgency = walkers_[index].urgency(); urgency >= 0) {
            waiting.emplace_back(-urgency, index);
        }
    }
    const std::size_t count =
        std::min(waiting.size(), std::max(least_plans, walkers_.size() / steps_to_plan_all));
    std::ranges::nth_element(waiting, waiting.begin() + static_cast<std::ptrdiff_t>(count));
    for (const auto& entry : std::span{waiting}.first(count)) {
        walkers_[entry.second].may_plan = true;
    }
}

std::size_t Crowd::bucket_of(glm::ivec2 cell) const {
    // Cells that are side by side along X share a cache line.
    const auto mixed = static_cast<std::uint32_t>(cell.x) +
                       (static_cast<std::uint32_t>(cell.y) * 2654435761U >> 8U);
    return mixed & (buckets_.size() - 2);
}

void Crowd::fill_grid() {
    float widest = 0;
    for (const Walker& walker : walkers_) {
        widest = std::max(widest, walker.radius);
    }
    cell_size_ = sight + (2 * widest);
    buckets_.assign(std::bit_ceil(2 * walkers_.size() + 1) + 1, 0);
    std::vector<Entry> unsorted;
    for (std::uint32_t index = 0; index < walkers_.size(); ++index) {
        if (const Walker& walker = walkers_[index];
            !walker.is_crossing() && level_length(walker.feet) < 1e6F) {
            const glm::ivec2 cell{glm::floor(glm::vec2{walker.feet.x, walker.feet.z} / cell_size_)};
            unsorted.push_back({cell, walker.feet, index});
            ++buckets_[bucket_of(cell)];
        }
    }
    std::partial_sum(buckets_.begin(), buckets_.end(), buckets_.begin());
    entries_.resize(unsorted.size());
    for (const Entry& entry : unsorted) {
        entries_[--buckets_[bucket_of(entry.cell)]] = entry;
    }
}

void Crowd::find_neighbours(std::size_t index) {
    const Walker& self = walkers_[index];
    if (self.is_crossing() || !(level_length(self.feet) < 1e6F)) {
        return;
    }
    std::array<std::pair<float, std::uint32_t>, most_neighbours + 1> nearest;
    std::uint32_t& count = choices_[index].count;
    const glm::ivec2 own{glm::floor(glm::vec2{self.feet.x, self.feet.z} / cell_size_)};
    for (int step = 0; step < 9; ++step) {
        const glm::ivec2 cell = own + glm::ivec2{(step % 3) - 1, (step / 3) - 1};
        const std::size_t bucket = bucket_of(cell);
        for (std::uint32_t each = buckets_[bucket]; each < buckets_[bucket + 1]; ++each) {
            const Entry& entry = entries_[each];
            const glm::vec3 way = entry.feet - self.feet;
            const std::pair found{(way.x * way.x) + (way.z * way.z), entry.walker};
            if (entry.cell != cell || entry.walker == index || std::abs(way.y) > floor_gap ||
                found.first > cell_size_ * cell_size_) {
                continue;
            }
            std::uint32_t place = count;
            for (; place > 0 && found < nearest.at(place - 1); --place) {
                nearest.at(place) = nearest.at(place - 1);
            }
            nearest.at(place) = found;
            count = std::min<std::uint32_t>(count + 1, most_neighbours);
        }
    }
    for (std::uint32_t place = 0; place < count; ++place) {
        choices_[index].neighbours.at(place) = nearest.at(place).second;
    }
}

void Crowd::avoid(std::size_t index) {
    const Walker& self = walkers_[index];
    Choice& choice = choices_[index];
    choice.velocity = self.wish;
    if (self.wish == glm::vec3{0}) {
        return;
    }
    thread_local dtObstacleAvoidanceQuery sampler;
    thread_local const bool has_sampler = sampler.init(most_neighbours, 1);
    sampler.reset();
    bool is_hindered = false;
    for (const std::uint32_t neighbour : std::span{choice.neighbours}.first(choice.count)) {
        const Walker& other = walkers_[neighbour];
        const glm::vec3 way = way_between(self, other);
        if (self.navigator().target == other.navigator().actor()) {
            continue;
        }
        choice.touches_goal =
            choice.touches_goal || (level_length(way) < self.radius + other.radius + touching_gap &&
                                    other.takes_goal_of(self));
        is_hindered = is_hindered || is_in_way(self, other);
        sampler.addCircle(&way.x, other.radius + elbow_room, &other.velocity.x, &other.wish.x);
    }
    if (is_hindered && has_sampler && !self.is_pushing()) {
        const glm::vec3 here{0};
        sampler.sampleVelocityAdaptive(&here.x, self.radius, level_length(self.wish),
                                       &self.velocity.x, &self.wish.x, &choice.velocity.x,
                                       &avoidance);
    }
}

void Crowd::keep_apart(std::size_t index) {
    const Walker& self = walkers_[index];
    Choice& choice = choices_[index];
    for (const std::uint32_t neighbour : std::span{choice.neighbours}.first(choice.count)) {
        const Walker& other = walkers_[neighbour];
        const glm::vec3 way = way_between(self, other);
        const float distance = level_length(way);
        const float overlap = self.radius + other.radius - distance;
        // Someone who stands idle in the way is shoved along, and does not push back.
        if (overlap <= elbow_room / 10 || squeeze_past(self, other) ||
            (self.is_pushing() && !other.has_goal())) {
            continue;
        }
        // Two on the same spot part in a direction that follows from their places in the order.
        const auto angle = static_cast<float>(index + neighbour);
        const glm::vec3 toward = distance > 1e-4F ? way / distance
                                                  : glm::vec3{std::cos(angle), 0, std::sin(angle)} *
                                                        (index < neighbour ? 1.0F : -1.0F);
        // The deeper it is in the other, the less of its stride toward the other it takes.
        const float inward = std::max(glm::dot(self.velocity, toward), 0.0F) * dt_;
        choice.push -= toward * ((overlap * push_share) +
                                 (inward * std::min(overlap / (2 * elbow_room), 1.0F)));
    }
}

void Crowd::warn_of_missing_ground() {
    // A region's ground takes a moment to load.
    constexpr float grace_seconds = 2;
    const auto lost = std::ranges::find_if(walkers_, &Walker::lacks_ground);
    if (seconds_without_ground_ > grace_seconds) {
        return;
    }
    seconds_without_ground_ = lost == walkers_.end() ? 0 : seconds_without_ground_ + dt_;
    if (seconds_without_ground_ > grace_seconds) {
        world_.log(Severity::warning,
                   lost->navigator().actor().path() +
                       ": the Navigator has no ground to walk on; give the floor a Shape that "
                       "stands still, at most 3 m below and on one of navigation.layers, and set "
                       "navigation.overlay to see the ground that was found");
    }
}

}  // namespace troupe::navigation

#include "dynamics/solver.hpp"

namespace troupe::physics {
namespace {

/// The fraction of an overlap that one step corrects, and the top speed of that correction, in
/// metres per second.
constexpr double overlap_correction = 0.5;
constexpr double max_overlap_correction_speed = 3;
/// In metres per second. A slower impact does not bounce, so that bouncing comes to an end.
constexpr double slowest_bounce = 0.2;
/// No real contact is a point. An area of this fraction of the body's size resists twisting and
/// slow rolling.
constexpr double footprint = 0.004;
/// In metres per second. Nothing resists a faster roll.
constexpr double slowest_roll = 0.1;

/// In radians. If position correction would turn a body by more than this in a step, the joints'
/// linearised rows no longer hold, as in a chain that is pulled straight.
constexpr double max_correction_angle = 0.2;

/// In an island of several bodies, a joint that bears the whole island's weight gives way at one
/// step's gravity divided by this, which opens it by a quarter of a millimetre. Otherwise a taut
/// bridge could not sag, and would shake instead.
constexpr double joint_stiffness = 30;

/// Relaxation stops once a round changes speeds by less than this fraction of the thinnest body's
/// size per second.
constexpr double accuracy = 4e-5;
/// In metres per second. Rows with this mean residual are far from solved.
constexpr double far_off = 0.1;
/// The multiplications that the direct solver may spend on an island, for each of
/// `solver_iterations`.
constexpr double budget_for_island = 50000;
/// An island is calm if all its bodies are slower than `calm_speed`. Each of its rows then adds
/// `budget_for_row`, which is about the cost of a round of relaxation.
constexpr double calm_speed = 0.2;
constexpr double budget_for_row = 60;
/// A newly built island has no impulses to warm-start from, so its rows' budget is multiplied by
/// this, once.
constexpr double budget_for_start = 30;
/// With 20 iterations, this takes about a sixth of a second.
constexpr double most_budget = 1e7;

/// Adds inertia to a mass. The mass keeps its angular momentum, so that it gains no energy. That
/// damps it, so it keeps its spin instead if the spin's energy in the added inertia is
/// `negligible`.
void add_inertia(Mass& mass, const std::optional<glm::dmat3>& more_inertia, double negligible) {
    if (!more_inertia) {
        return;
    }
    const glm::dmat3 inertia = glm::inverse(mass.inverse_inertia);
    mass.inverse_inertia = glm::inverse(inertia + *more_inertia);
    if (Vec& spin = mass.velocity.angular; glm::dot(spin, *more_inertia * spin) / 2 > negligible) {
        spin = mass.inverse_inertia * (inertia * spin);
    }
}

double budget_of(const Island& island, std::size_t rows) {
    double fastest = 0;
    for (const Collider* body : island.bodies) {
        fastest = std::max(fastest, squared(body->velocity));
    }
    const double on_rows =
        fastest < calm_speed * calm_speed ? budget_for_row * static_cast<double>(rows) : 0;
    return std::min(budget_for_island + (on_rows * (fastest == 0 ? budget_for_start : 1)),
                    most_budget);
}

}  // namespace

void Solver::solve(const Island& island, const Vec& pull, double dt, int iterations) {
    pull_ = pull;
    dt_ = dt;
    add_rows(island);
    double lightest = infinity;
    double thinnest = 0.5;
    for (const Collider* body : island.bodies) {
        lightest = std::min<double>(lightest, body->body_settings.mass);
        thinnest = std::min(thinnest, body->solid->inner_radius());
    }
    const double tolerance = lightest * (accuracy * thinnest) * (accuracy * thinnest);
    direct_.begin(iterations * budget_of(island, system_.rows.size()));

    warm_start();
    bool is_solved = solve_rows(iterations, tolerance);
    for (std::size_t index = 0; index < system_.simulated_count; ++index) {
        Collider& body = *island.bodies[index];
        const Velocity& velocity = system_.masses[index].velocity;
        body.motion = {body.pose(), velocity.linear * dt, velocity.angular * dt};
    }
    if (aim_at_final_speeds()) {
        is_solved = solve_rows(iterations, tolerance);
    }
    // Conflicting rows, as round a crushed body, would push harder in every step.
    keep_impulses(island, is_solved ? 1 : 0.5);
    if (const double work = work_of_correction(island); work > tolerance) {
        remove_correction_energy(island, work, iterations, tolerance);
    }
    for (std::size_t index = 0; index < system_.simulated_count; ++index) {
        island.bodies[index]->velocity = system_.masses[index].velocity.linear;
        island.bodies[index]->spin = system_.masses[index].velocity.angular;
    }
}

void Solver::add_rows(const Island& island) {
    system_.masses.clear();
    system_.rows.clear();
    system_.blocks.clear();
    system_.simulated_count = island.bodies.size();
    patches_.clear();
    bounces_.clear();
    speeds_before_.clear();
    first_index_ = island.bodies.front()->index;
    total_mass_ = 0;
    double energy = 0;
    for (const Collider* body : island.bodies) {
        energy += body->body_settings.mass * squared(body->velocity) / 2;
        total_mass_ += body->body_settings.mass;
        system_.masses.push_back(
            {{body->velocity + pull_, body->spin}, body->inverse_mass(), body->inverse_inertia()});
    }
    for (Constraint* constraint : island.constraints) {
        constraint->decouple(island.bodies.size() == 1);
        for (const Collider* end : constraint->ends) {
            if (end != nullptr && end->is_simulated() && island.bodies.size() > 1) {
                add_inertia(system_.masses[end->index - first_index_],
                            constraint->stabilising_inertia(*end, dt_), energy / 100);
            }
        }
    }
    for (const Constraint* constraint : island.constraints) {
        add_constraint(*constraint);
    }
    // The last rows are solved most accurately, and a floor must hold even if nothing else does.
    for (const bool with_bodies : {true, false}) {
        for (const Collider* body : island.bodies) {
            for (ContactPatch& patch : body->memory->contacts) {
                if (patch.collider->is_simulated() == with_bodies) {
                    add_patch(*body, patch);
                }
            }
        }
    }
}

void Solver::begin_block(const Collider* a, const Collider* b) {
    const auto mass_of = [this](const Collider* end) {
        if (end != nullptr && end->is_simulated()) {
            return end->index - first_index_;
        }
        system_.masses.push_back(
            {end == nullptr ? Velocity{} : Velocity{end->velocity, end->spin}});
        return static_cast<std::uint32_t>(system_.masses.size() - 1);
    };
    const std::size_t first = system_.rows.size();
    system_.blocks.push_back({{mass_of(a), mass_of(b)}, first, first, first});
}

Row& Solver::add_row(const Vec& linear, const std::array<Vec, 2>& angular, double impulse) {
    Block& block = system_.blocks.back();
    const Mass& a = system_.masses[block.ends[0]];
    const Mass& b = system_.masses[block.ends[1]];
    const std::array turn{a.inverse_inertia * angular[0], b.inverse_inertia * angular[1]};
    const double inverse_effective_mass = (squared(linear) * (a.inverse + b.inverse)) +
                                          glm::dot(angular[0], turn[0]) +
                                          glm::dot(angular[1], turn[1]);
    // A row that decoupling has reduced to nothing is inactive.
    const bool acts = inverse_effective_mass > 1e-16 * (a.inverse + b.inverse);
    ++block.end;
    system_.rows.push_back({.linear = linear,
                            .angular = angular,
                            .turn = turn,
                            .mass = acts ? 1 / inverse_effective_mass : 0,
                            .impulse = std::isfinite(impulse) ? impulse : 0});
    return system_.rows.back();
}

void Solver::add_constraint(const Constraint& constraint) {
    begin_block(constraint.ends[0], constraint.ends[1]);
    const std::span<const Constraint::Row> rows = constraint.rows();
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const Constraint::Row& asked = rows[index];
        Row& row = add_row(asked.linear, {asked.first_angular, asked.second_angular},
                           constraint.warm_impulse(index));
        row.speed = asked.speed;
        row.least = asked.least;
        row.most = asked.most;
        row.compliance = asked.holds && system_.simulated_count > 1
                             ? squared(asked.linear) / (joint_stiffness * total_mass_)
                             : asked.compliance;
        // A joint gives way too little for this to matter.
        row.mass /= 1 + (row.mass * asked.compliance);
        const auto before_pull = [this](std::uint32_t end) {
            const Velocity& now = system_.masses[end].velocity;
            return Velocity{now.linear - (end < system_.simulated_count ? pull_ : Vec{0}),
                            now.angular};
        };
        const auto [a, b] = system_.blocks.back().ends;
        speeds_before_.push_back(row.speed_of(before_pull(a), before_pull(b)));
    }
    system_.blocks.back().friction = system_.rows.size();
}

void Solver::add_patch(const Collider& body, ContactPatch& patch) {
    begin_block(&body, patch.collider);
    patches_.push_back(&patch);
    const auto [a, b] = system_.blocks.back().ends;
    for (const ContactPoint& point : patch.points) {
        const Vec normal = point.normal;
        Row& row = add_row(
            normal, {glm::cross(Vec{point.arm}, normal), glm::cross(Vec{point.other_arm}, normal)},
            point.impulse);
        bounces_.push_back(
            bounce_speed(body, patch, point,
                         row.speed_of(system_.masses[a].velocity, system_.masses[b].velocity)));
        // A point that already touches rebounds in this step. A point with a gap rebounds in the
        // next.
        row.speed = point.gap > 0 ? -point.gap / dt_
                                  : std::max(std::min(-point.gap * overlap_correction / dt_,
                                                      max_overlap_correction_speed),
                                             bounces_.back());
    }
    system_.blocks.back().friction = system_.rows.size();
    add_friction(patch, body.solid->inner_radius());
}

/// A step's velocity is that of its midpoint, so half a step's gravity is removed before the impact
/// and added back after it. A bounce of 1 then keeps its height.
double Solver::bounce_speed(const Collider& body, const ContactPatch& patch,
                            const ContactPoint& point, double speed) const {
    const double bounce = std::max(body.body_settings.bounce, patch.collider->body_settings.bounce);
    const double gain = patch.collider->is_simulated() ? 0 : -glm::dot(pull_, Vec{point.normal});
    const double now = -speed - (gain / 2);
    // A hand that presses a ball against a wall would make it chatter.
    const bool is_pressed = body.held && !patch.collider->is_simulated();
    if (bounce == 0 || is_pressed || now <= slowest_bounce + std::abs(gain)) {
        return 0;
    }
    const double then = std::sqrt(std::max((now * now) + (2 * gain * point.gap / dt_), 0.0));
    return std::max((bounce * then) + (point.gap > 0 ? gain / 2 : -gain / 2), 0.0);
}

/// Friction acts at the patch's centre of pressure or, with no load, where the gap is smallest.
void Solver::add_friction(const ContactPatch& patch, double size) {
    const double least = std::ranges::min(patch.points, {}, &ContactPoint::gap).gap;
    const auto weight = [&](const ContactPoint& point) {
        return point.impulse + (1e-12 / (point.gap - least + (size / 100)));
    };
    double total = 0;
    std::array<Vec, 2> arms{Vec{0}, Vec{0}};
    for (const ContactPoint& point : patch.points) {
        total += weight(point);
        arms[0] += Vec{point.arm} * weight(point);
        arms[1] += Vec{point.other_arm} * weight(point);
    }
    arms = {arms[0] / total, arms[1] / total};
    double spread = 0;
    for (const ContactPoint& point : patch.points) {
        spread += glm::distance(Vec{point.arm}, arms[0]) * weight(point) / total;
    }

    const Vec normal = patch.normal;
    const std::array tangents{across(normal), glm::cross(normal, across(normal))};
    for (const Vec& direction : tangents) {
        add_row(direction, {glm::cross(arms[0], direction), glm::cross(arms[1], direction)},
                glm::dot(Vec{patch.drag}, direction))
            .most = patch.friction;
    }
    // With the same mass in both rows, friction at its limit directly opposes the slip.
    const std::span slides = std::span{system_.rows}.last(2);
    slides[0].mass = slides[1].mass = std::min(slides[0].mass, slides[1].mass);

    const auto resist_turn = [&](const Vec& axis, double arm) {
        add_row(Vec{0}, {axis, axis}, glm::dot(Vec{patch.torque}, axis)).most =
            arm * patch.friction;
    };
    resist_turn(normal, std::max(spread, footprint * size));
    const auto [a, b] = system_.blocks.back().ends;
    const Vec turning = system_.masses[a].velocity.angular - system_.masses[b].velocity.angular;
    const auto touches = [](const ContactPoint& point) { return point.gap <= 0; };
    if (std::ranges::count_if(patch.points, touches) <= 2 &&
        glm::length(glm::cross(turning, normal)) * size < slowest_roll) {
        resist_turn(tangents[0], footprint * size);
        resist_turn(tangents[1], footprint * size);
    }
}

void Solver::warm_start() {
    for (const Block& block : system_.blocks) {
        for (Row& row : system_.of(block)) {
            row.set_impulse(std::exchange(row.impulse, 0), system_.masses[block.ends[0]],
                            system_.masses[block.ends[1]]);
        }
    }
}

bool Solver::solve_rows(int iterations, double tolerance) {
    double energy = 0;
    for (int rounds = 1; iterations > 0 && !system_.rows.empty(); rounds *= 4) {
        energy = relaxation_.run(system_, std::min(rounds, iterations), tolerance);
        iterations -= rounds;
        if (energy <= tolerance) {
            break;
        }
        if (iterations > 0) {
            direct_.improve(system_);
        }
    }
    return energy * system_.masses.front().inverse <=
           far_off * far_off * static_cast<double>(system_.rows.size());
}

bool Solver::aim_at_final_speeds() {
    bool has_changed = false;
    auto bounce = bounces_.begin();
    for (const Block& block : std::span{system_.blocks}.last(patches_.size())) {
        for (Row& row : system_.of(block).first(block.friction - block.first)) {
            const double speed = row.impulse > 0 ? *bounce : std::min(row.speed, 0.0);
            has_changed = std::exchange(row.speed, speed) != speed || has_changed;
            ++bounce;
        }
    }
    return has_changed;
}

double Solver::work_of_correction(const Island& island) const {
    double work = 0;
    std::size_t index = 0;
    for (const Constraint* constraint : island.constraints) {
        for (const Constraint::Row& asked : constraint->rows()) {
            const Row& row = system_.rows[index];
            work += asked.holds
                        ? row.impulse *
                              (speeds_before_[index] + row.speed - (row.compliance * row.impulse)) /
                              2
                        : 0;
            ++index;
        }
    }
    return work;
}

// A jointed body moves along a chord of its circle. If it keeps the correcting velocity, a pendulum
// swings for ever, but a whipping chain gains energy until it flies apart. If it keeps none, the
// chain is calm but the pendulum soon stops. So the body keeps as much as it can without gaining
// energy.
void Solver::remove_correction_energy(const Island& island, double work, int iterations,
                                      double tolerance) {
    corrected_.assign(system_.masses.begin(), system_.masses.end());
    auto row = system_.rows.begin();
    for (const Constraint* constraint : island.constraints) {
        for (const Constraint::Row& asked : constraint->rows()) {
            row->speed += (row->compliance * row->impulse) - asked.correction;
            ++row;
        }
    }
    solve_rows(iterations, tolerance);
    double energy = 0;
    double fastest_turn = 0;
    for (std::size_t index = 0; index < system_.simulated_count; ++index) {
        const Mass& mass = system_.masses[index];
        Velocity& extra = corrected_[index].velocity;
        extra = {extra.linear - mass.velocity.linear, extra.angular - mass.velocity.angular};
        energy += ((squared(extra.linear) / mass.inverse) +
                   glm::dot(extra.angular, glm::inverse(mass.inverse_inertia) * extra.angular)) /
                  2;
        fastest_turn = std::max(fastest_turn, glm::length(extra.angular) * dt_);
    }
    const double kept = work < energy ? std::sqrt(1 - (work / energy)) : 0;
    const double undone =
        fastest_turn > max_correction_angle ? 1 - (max_correction_angle / fastest_turn) : 0;
    for (std::size_t index = 0; index < system_.simulated_count; ++index) {
        const Velocity& extra = corrected_[index].velocity;
        system_.masses[index].velocity.linear += extra.linear * kept;
        system_.masses[index].velocity.angular += extra.angular * kept;
        island.bodies[index]->motion.travel -= extra.linear * (undone * dt_);
        island.bodies[index]->motion.turn -= extra.angular * (undone * dt_);
    }
}

void Solver::keep_impulses(const Island& island, double share) {
    auto block = system_.blocks.begin();
    for (const Constraint* constraint : island.constraints) {
        const std::span<const Row> rows = system_.of(*block++);
        if (constraint->impulses != nullptr) {
            constraint->impulses->clear();
            for (const Row& row : rows) {
                constraint->impulses->push_back(static_cast<float>(row.impulse * share));
            }
        }
    }
    for (ContactPatch* patch : patches_) {
        const std::span<const Row> rows = system_.of(*block++);
        auto row = rows.begin();
        for (ContactPoint& point : patch->points) {
            point.given = static_cast<float>(row->impulse);
            point.impulse = static_cast<float>(row++->impulse * share);
        }
        patch->drag = ((row[0].linear * row[0].impulse) + (row[1].linear * row[1].impulse)) * share;
        Vec torque{0};
        for (row += 2; row != rows.end(); ++row) {
            torque += row->angular[0] * row->impulse;
        }
        patch->torque = torque * share;
    }
}

}  // namespace troupe::physics

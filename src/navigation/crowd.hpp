#pragma once

// Every navigator moves in the same stages, each of which reads only what the stage before wrote:
// it steers along its path, picks a velocity that avoids its neighbours, and moves, pushed apart
// from any that it overlaps. So the order of the navigators and the number of threads do not
// matter. DetourCrowd works alike, but keeps state that cannot be saved.

#include "walker.hpp"

#include <set>

namespace troupe::navigation {

class Crowd {
public:
    Crowd(World& world, Meshes& meshes) : world_{world}, meshes_{meshes} {}

    /// No lane may be running.
    void step(const std::set<Actor>& navigators, float dt);

private:
    static constexpr std::size_t most_neighbours = 6;

    /// What one walker decides about the others.
    struct Choice {
        /// The nearest first.
        std::array<std::uint32_t, most_neighbours> neighbours{};
        std::uint32_t count = 0;
        glm::vec3 velocity{0};
        glm::vec3 push{0};
        bool touches_goal = false;
    };
    struct Entry {
        glm::ivec2 cell;
        glm::vec3 feet;
        std::uint32_t walker;
    };

    void each_walker(const std::function<void(std::size_t index)>& work);
    void choose_planners();
    void fill_grid();
    [[nodiscard]] std::size_t bucket_of(glm::ivec2 cell) const;
    void find_neighbours(std::size_t index);
    void avoid(std::size_t index);
    void keep_apart(std::size_t index);
    void warn_of_missing_ground();

    World& world_;
    Meshes& meshes_;
    float dt_ = 0;
    std::vector<Walker> walkers_;
    std::vector<Choice> choices_;
    /// The walkers, sorted into the buckets of a hashed grid, and where each bucket begins.
    float cell_size_ = 1;
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> buckets_;
    float seconds_without_ground_ = 0;
};

}  // namespace troupe::navigation

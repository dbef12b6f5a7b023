#pragma once

#include "scene/blueprint.hpp"

#include <string_view>
#include <vector>

namespace troupe::detail {

/// Turns sealed blueprints into actors. What the world refuses becomes a fault at its place.
class Builder {
public:
    Builder(World& world, Assembly& assembly, Faults& faults)
        : world_{world}, assembly_{assembly}, faults_{faults} {}

    /// Makes a tree, parents first, under the given name and tags. Null after a fault.
    Actor create(const Blueprint& top, Actor parent, std::string_view name, Tags tags);
    /// Sets the fields of all that was made, and then its wires. Paths can lead to any of it.
    void fill();

private:
    struct Made {
        const Blueprint* blueprint = nullptr;
        Actor actor;
    };

    Actor create_one(const Blueprint& blueprint, Actor parent, std::string_view name, Tags tags);
    void connect(Actor holder, const Wire& wire);

    World& world_;
    Assembly& assembly_;
    Faults& faults_;
    std::vector<Made> made_;
    unsigned hints_ = 0;
};

/// Writes one value, or records why it was refused.
void assign(const Assignment& assignment, Behaviour& behaviour, Faults& faults);

}  // namespace troupe::detail

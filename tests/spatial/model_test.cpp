// Random edits, checked against the slow and obvious way: walking up the tree for every answer.

#include "spatial/changed_actors.hpp"
#include "spatial/stage.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <map>
#include <random>

namespace troupe::test {
namespace {

glm::mat4 obvious_matrix(Actor actor) {
    glm::mat4 matrix{1};
    for (; actor; actor = actor.parent()) {
        if (const auto* pose = actor.get<Hierarchy>()) {
            matrix = glm::translate(glm::mat4{1}, pose->position()) *
                     glm::mat4_cast(pose->rotation()) * glm::scale(glm::mat4{1}, pose->scale()) *
                     matrix;
        }
    }
    return matrix;
}

template <class Owner, class T>
std::optional<T> nearest(Actor actor, std::optional<T> (Owner::*own)() const) {
    for (; actor; actor = actor.parent()) {
        if (const auto* owner = actor.get<Owner>(); owner != nullptr && (owner->*own)()) {
            return (owner->*own)();
        }
    }
    return std::nullopt;
}

Appearance obvious_appearance(Actor actor) {
    return {nearest(actor, &Visibility::visible).value_or(true), nearest(actor, &Style::color),
            nearest(actor, &Style::opacity), nearest(actor, &Style::cutout)};
}

class Trial : public Stage {
public:
    explicit Trial(unsigned seed) : random_{seed} {
        while (actors_.size() < population) {
            spawn();
        }
    }

    /// A few edits follow the marks, and many sweep the arrays.
    void round() {
        const unsigned count = below(4) == 0 ? 60 : below(3);
        if (below(2) == 0) {
            step_with([&] { edit(count); });
        } else {
            edit(count);
        }
        if (below(3) == 0) {
            check_all();
        }
    }

private:
    static constexpr std::size_t population = 200;

    unsigned below(std::size_t limit) { return random_() % limit; }
    float fraction() { return static_cast<float>(below(1001)) / 1000; }
    glm::vec3 vector() { return glm::vec3{fraction(), fraction(), fraction()} * 2.0F - 1.0F; }
    Actor any() { return actors_[below(actors_.size())]; }
    Actor any_parent() { return below(8) == 0 ? Actor{} : any(); }
    Value or_null(const Value& value) { return below(3) == 0 ? Value{} : value; }

    void spawn() {
        const Actor parent = actors_.empty() ? Actor{} : any_parent();
        actors_.push_back(below(4) == 0 ? bare(parent) : at(vector(), parent));
    }

    void destroy(Actor actor) {
        actor.destroy();
        std::erase_if(actors_, [](Actor other) { return !other.alive(); });
        while (actors_.size() < population) {
            spawn();
        }
    }

    void reparent(Actor actor) {
        const Actor parent = any_parent();
        for (Actor above = parent; above; above = above.parent()) {
            if (above == actor) {
                return;
            }
        }
        actor.set_parent(parent);
    }

    void edit(unsigned count) {
        const std::vector<std::function<void(Actor)>> edits{
            [&](Actor actor) { actor.set("position", vector()); },
            [&](Actor actor) { actor.set("rotation", glm::quat{vector() * 3.0F}); },
            [&](Actor actor) { actor.set("scale", glm::round(vector() * 4.0F) / 3.0F); },
            [&](Actor actor) { actor.set("visible", or_null(below(2) == 0)); },
            [&](Actor actor) { actor.set("color", or_null(Color{fraction(), 0, 1})); },
            [&](Actor actor) { actor.set("opacity", or_null(fraction())); },
            [&](Actor actor) { actor.set("cutout", or_null(fraction())); },
            [&](Actor actor) { actor.remove<Hierarchy>(); },
            [&](Actor actor) { actor.remove<Visibility>(); },
            [&](Actor actor) { actor.remove<Style>(); },
            [&](Actor actor) { reparent(actor); },
            [&](Actor actor) { reparent(actor); },
            [&](Actor actor) { destroy(actor); },
        };
        for (unsigned done = 0; done < count; ++done) {
            edits[below(edits.size())](any());
            if (below(2) == 0) {
                check(any());
            }
        }
    }

    void check(Actor actor) {
        REQUIRE(close(matrix(actor), obvious_matrix(actor)));
        REQUIRE(spatial().appearance(actor) == obvious_appearance(actor));
    }

    /// A picture that is repainted only where changes are reported must be right everywhere.
    void check_all() {
        for (const Actor actor : changed_actors(poses_)) {
            picture_[actor.id()] = {poses_.matrix(actor, 1), spatial().appearance(actor)};
        }
        for (const Actor actor : actors_) {
            check(actor);
            if (actor.get<Hierarchy>() != nullptr) {
                REQUIRE(picture_.at(actor.id()) ==
                        std::pair{matrix(actor), spatial().appearance(actor)});
            }
        }
    }

    std::mt19937 random_;
    std::vector<Actor> actors_;
    DrawnPoses poses_{spatial()};
    std::map<std::uint64_t, std::pair<glm::mat4, Appearance>> picture_;
};

TEST_CASE("under random edits every answer agrees with a walk up the tree") {
    for (unsigned seed = 1; seed <= 6; ++seed) {
        CAPTURE(seed);
        Trial trial{seed};
        for (int round = 0; round < 300; ++round) {
            CAPTURE(round);
            trial.round();
        }
    }
}

}  // namespace
}  // namespace troupe::test

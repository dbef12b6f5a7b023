#include "shapes.hpp"

#include <troupe/scene/scene.hpp>

namespace troupe::test {
namespace {

struct Recipe {
    const char* name;
    const char* shape;
    glm::vec3 proportions;
};

Recipe recipe_of(Form form) {
    const std::array<Recipe, all_forms> recipes{{
        {"box", R"("kind": "box")", {1, 0.6, 0.8}},
        {"plate", R"("kind": "box")", {1, 0.01, 0.7}},
        {"rod", R"("kind": "box")", {1, 0.02, 0.02}},
        {"sphere", R"("kind": "sphere")", {1, 1, 1}},
        {"ellipsoid", R"("kind": "sphere")", {1, 0.5, 0.8}},
        {"capsule", R"("kind": "capsule")", {0.5, 1, 0.5}},
        {"cylinder", R"("kind": "cylinder")", {0.8, 1, 0.8}},
        {"disc", R"("kind": "cylinder")", {1, 0.05, 1}},
        {"hull",
         R"("kind": "hull", "points": [[-0.5, -0.5, -0.5], [0.5, -0.5, -0.5], [0.5, -0.5, 0.5],
            [-0.5, -0.5, 0.5], [0.3, 0.5, 0], [0, 0.5, 0.3], [-0.3, 0.5, 0], [0, 0.5, -0.3]])",
         {1, 0.7, 0.9}},
        {"compound", R"("kind": "box")", {1, 0.4, 0.6}},
        {"weighted", R"("kind": "box")", {1, 0.6, 0.8}},
        {"mesh", R"("kind": "mesh", "file": "cube.obj")", {1, 0.6, 0.8}},
        {"triangle", R"("kind": "mesh", "file": "triangle.obj")", {1, 0, 1}},
        {"grid", R"("kind": "mesh", "file": "grid.obj")", {1, 0, 1}},
    }};
    return recipes.at(static_cast<std::size_t>(form));
}

std::string grid() {
    constexpr int cells = 6;
    std::string text;
    for (int corner = 0; corner < (cells + 1) * (cells + 1); ++corner) {
        const auto [row, column] = std::div(corner, cells + 1);
        text += fmt::format("v {} 0 {}\n", (1.0 * row / cells) - 0.5, (1.0 * column / cells) - 0.5);
    }
    for (int cell = 0; cell < cells * cells; ++cell) {
        const int first = cell + (cell / cells) + 1;
        text +=
            fmt::format("f {} {} {} {}\n", first, first + 1, first + cells + 2, first + cells + 1);
    }
    return text;
}

}  // namespace

glm::vec3 Specimen::extents() const {
    const glm::vec3 proportions = recipe_of(form).proportions;
    return glm::max(proportions * size, glm::sign(proportions) * 0.01F);
}

std::string Specimen::name() const {
    return fmt::format("{} of {} m", recipe_of(form).name, size);
}

std::string Specimen::actor(std::string_view name, glm::vec3 position, glm::quat rotation,
                            std::optional<std::string> body) const {
    const glm::vec3 whole = glm::max(extents(), 0.01F);
    std::string children;
    glm::vec3 own = whole;
    if (form == Form::compound) {
        // A box between two balls, all of one height.
        own.x = std::max(whole.x - whole.y, whole.y);
        for (const float side : {-0.5F, 0.5F}) {
            children += fmt::format(
                R"({{"position": [{}, 0, 0], "behaviours": [{{"type": "Shape", "kind": "sphere",
                    "size": {}}}]}},)",
                side * own.x, whole.y);
        }
    }
    if (body && form == Form::weighted) {
        *body += R"(, "center_of_mass": )" + json(whole * glm::vec3{0, -0.3, 0});
    }
    return fmt::format(
        R"({{"name": "{}", "position": {}, "rotation": [{}, {}, {}, {}], "children": [{}],
             "behaviours": [{{"type": "Shape", "size": {}, {}}}, {}]}},)",
        name, json(position), rotation.x, rotation.y, rotation.z, rotation.w, children, json(own),
        recipe_of(form).shape, body ? R"({"type": "Body", )" + *body + '}' : "");
}

Bench::Bench() : Lab{""} {
    write("triangle.obj", "v -0.5 0 -0.3\nv 0 0 0.6\nv 0.5 0 -0.3\nf 1 2 3\n");
    write("grid.obj", grid());
    write("cube.obj",
          "v -0.5 -0.5 -0.5\nv 0.5 -0.5 -0.5\nv 0.5 0.5 -0.5\nv -0.5 0.5 -0.5\n"
          "v -0.5 -0.5 0.5\nv 0.5 -0.5 0.5\nv 0.5 0.5 0.5\nv -0.5 0.5 0.5\n"
          "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n");
}

void Bench::load(const std::string& actors) {
    for (const Actor old : world.roots()) {
        old.destroy();
    }
    load_scene(world, write("bench.json", R"({"actors": [)" + actors + "]}").string());
}

}  // namespace troupe::test

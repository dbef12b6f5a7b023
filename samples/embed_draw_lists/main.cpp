// A world inside a program's own loop and window. The program reads the draw lists and draws them
// itself, here in the oldest OpenGL there is, and links no part of Troupe that uses GL.
//
//     embed_draw_lists scenes/showcase.json

#include <troupe/behaviours/input_messages.hpp>
#include <troupe/scene/scene.hpp>
#include <troupe/stock.hpp>
#include <troupe/visuals/visuals.hpp>

#include <GLFW/glfw3.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <iostream>
#include <utility>

namespace {

glm::vec3 for_display(glm::vec3 linear) {
    return glm::pow(linear, glm::vec3{1 / 2.2F});
}

void draw_mesh(const troupe::MeshData& mesh, const troupe::DrawInstance& instance, bool lit) {
    const glm::vec3 sun = glm::normalize(glm::vec3{1, 3, 2});
    const glm::mat3 turn = glm::transpose(glm::inverse(glm::mat3{instance.world}));
    glBegin(GL_TRIANGLES);
    for (const std::uint32_t index : mesh.indices) {
        const troupe::Vertex& vertex = mesh.vertices[index];
        const float facing = glm::dot(glm::normalize(turn * vertex.normal), sun);
        const float light = lit ? 0.55F + (0.45F * facing) : 1;
        glColor3fv(glm::value_ptr(for_display(glm::vec3{instance.color * vertex.color} * light)));
        glVertex3fv(glm::value_ptr(instance.world * glm::vec4{vertex.position, 1}));
    }
    glEnd();
}

void draw(const troupe::DrawList& list, glm::ivec2 size) {
    const glm::vec3 background = for_display(list.background);
    glViewport(0, 0, size.x, size.y);
    glClearColor(background.r, background.g, background.b, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);

    const troupe::DrawCamera camera =
        list.camera.value_or(troupe::DrawCamera{.pose = glm::translate(glm::mat4{1}, {0, 1, 10})});
    const float aspect = static_cast<float>(size.x) / static_cast<float>(std::max(size.y, 1));
    glMatrixMode(GL_PROJECTION);
    glLoadMatrixf(glm::value_ptr(camera.projection(aspect) * glm::inverse(camera.pose)));

    for (const troupe::DrawBatch& batch : list.batches) {
        if (!batch.state.blended) {
            for (const troupe::DrawInstance& instance : batch.instances) {
                draw_mesh(batch.model->meshes[batch.part], instance, batch.state.lit);
            }
        }
    }
}

void on_key(GLFWwindow* window, int key, int /*scancode*/, int action, int /*modifiers*/) {
    auto& world = *static_cast<troupe::World*>(glfwGetWindowUserPointer(window));
    if (key == GLFW_KEY_ESCAPE) {
        world.quit();
    } else if (key == GLFW_KEY_SPACE && action != GLFW_REPEAT) {
        world.post(world.find("@input"),
                   troupe::InputButton{troupe::Button::space, action == GLFW_PRESS});
    }
}

void run(GLFWwindow* window, const char* scene) {
    troupe::World world{troupe::stock_registry()};
    troupe::load_scene(world, scene);
    glfwSetWindowUserPointer(window, &world);
    glfwSetKeyCallback(window, on_key);

    double before = glfwGetTime();
    while (glfwWindowShouldClose(window) == GLFW_FALSE && !world.quitting()) {
        glfwPollEvents();
        const double now = glfwGetTime();
        world.advance(std::min(now - std::exchange(before, now), 0.25));

        glm::ivec2 size{0};
        glfwGetFramebufferSize(window, &size.x, &size.y);
        draw(world.subsystem<troupe::Visuals>().draw_list(world.blend()), size);
        glfwSwapBuffers(window);
    }
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: embed_draw_lists SCENE\n";
        return 2;
    }
    int status = 0;
    try {
        glfwInit();
        GLFWwindow* window = glfwCreateWindow(960, 540, "Draw lists", nullptr, nullptr);
        if (window == nullptr) {
            throw std::runtime_error{"error: cannot open a window"};
        }
        glfwMakeContextCurrent(window);
        glfwSwapInterval(1);
        run(window, argv[1]);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        status = 1;
    }
    glfwTerminate();
    return status;
}

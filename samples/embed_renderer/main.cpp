// Troupe's renderer in a context and a framebuffer that the program owns, as under Qt or SDL. The
// picture is one panel of the program's window.
//
//     embed_renderer scenes/showcase.json

#include <troupe/renderer/renderer.hpp>
#include <troupe/scene/scene.hpp>
#include <troupe/stock.hpp>
#include <troupe/visuals/visuals.hpp>

#define GLFW_INCLUDE_GLCOREARB
#define GL_GLEXT_PROTOTYPES
#include <GLFW/glfw3.h>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <array>
#include <iostream>
#include <utility>

namespace {

constexpr glm::ivec2 panel_corner{200, 20};
constexpr glm::ivec2 panel_size{740, 500};

/// The renderer needs sRGB colour, and depth.
class Panel {
public:
    Panel() {
        glGenFramebuffers(1, &framebuffer_);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        glGenRenderbuffers(2, buffers_.data());
        attach(buffers_[0], GL_SRGB8_ALPHA8, GL_COLOR_ATTACHMENT0);
        attach(buffers_[1], GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    }
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
    ~Panel() {
        glDeleteFramebuffers(1, &framebuffer_);
        glDeleteRenderbuffers(2, buffers_.data());
    }

    [[nodiscard]] troupe::Framebuffer framebuffer() const { return {framebuffer_, panel_size}; }

    /// The renderer leaves GL's state changed, so this sets all that it relies on.
    void show_in_window() const {
        glDisable(GL_FRAMEBUFFER_SRGB);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
        glClearColor(0.8F, 0.8F, 0.8F, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        const glm::ivec2 end = panel_corner + panel_size;
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
        glBlitFramebuffer(0, 0, panel_size.x, panel_size.y, panel_corner.x, panel_corner.y, end.x,
                          end.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }

private:
    static void attach(GLuint buffer, GLenum format, GLenum place) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorage(GL_RENDERBUFFER, format, panel_size.x, panel_size.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, buffer);
    }

    GLuint framebuffer_ = 0;
    std::array<GLuint, 2> buffers_{};
};

void run(GLFWwindow* window, const char* scene) {
    troupe::World world{troupe::stock_registry()};
    troupe::load_scene(world, scene);
    troupe::Renderer renderer{glfwGetProcAddress};
    const Panel panel;
    const troupe::DrawCamera fallback{.pose = glm::translate(glm::mat4{1}, {0, 1, 10})};
    const float aspect = static_cast<float>(panel_size.x) / panel_size.y;

    double before = glfwGetTime();
    while (glfwWindowShouldClose(window) == GLFW_FALSE && !world.quitting() &&
           glfwGetKey(window, GLFW_KEY_ESCAPE) != GLFW_PRESS) {
        const double now = glfwGetTime();
        world.advance(std::min(now - std::exchange(before, now), 0.25));

        const troupe::DrawList& list = world.subsystem<troupe::Visuals>().draw_list(world.blend());
        const troupe::DrawCamera camera = list.camera.value_or(fallback);
        renderer.draw(list, {camera.pose, camera.projection(aspect), panel.framebuffer()});
        for (const std::string& fault : renderer.take_faults()) {
            world.log(troupe::Severity::error, fault);
        }

        panel.show_in_window();
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: embed_renderer SCENE\n";
        return 2;
    }
    int status = 0;
    try {
        glfwInit();
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 1);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        GLFWwindow* window = glfwCreateWindow(960, 540, "A panel", nullptr, nullptr);
        if (window == nullptr) {
            throw std::runtime_error{"error: cannot open a window with OpenGL 4.1"};
        }
        glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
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

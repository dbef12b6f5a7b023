#pragma once

#include "field_tools.hpp"
#include "overlay.hpp"
#include "play/game_input.hpp"
#include "scene_picture.hpp"
#include "tool_bar.hpp"
#include "ui.hpp"
#include "view/manipulation.hpp"

#include <troupe/platform/text_shortcuts.hpp>

namespace troupe::editor {

/// The pane that shows the world, and all that the mouse does in it.
class Viewport {
public:
    Viewport(Session& session, Window& window, const Ui& ui);

    // Widgets.
    void toolbar() { tools_.draw(grids()); }
    void menu();
    void shortcuts();
    void pane();

    /// Copies the picture to the window. The picture is redrawn only if it would differ.
    void draw(double seconds);

    /// Passes an event to the game, while the game has the keyboard. Returns false if the editor
    /// should not receive the event too.
    bool pass_to_game(const Window::EventOrText& input);
    [[nodiscard]] bool game_has_keys() const { return game_.focused(); }
    [[nodiscard]] bool dragging() const { return drag_ || fields_.dragging(); }
    void cancel_drag();

private:
    /// What the picture shows.
    struct Contents {
        std::uint64_t revision = 0;
        std::uint64_t generation = 0;
        std::uint64_t steps = 0;
        std::vector<std::string> selection{};

        bool operator==(const Contents&) const = default;
    };

    [[nodiscard]] const DrawList& list();
    [[nodiscard]] bool running();
    [[nodiscard]] Lens lens() const;
    [[nodiscard]] std::optional<Handles> tool_handles();
    /// The grids that the drag does not move.
    [[nodiscard]] std::vector<Actor> grids() const;
    /// Whether the mouse and the keys belong to a game that is being played.
    [[nodiscard]] bool plays();

    void follow_play();
    void follow_contents();
    void use_mouse();
    void control_camera();
    void use_handles(glm::vec2 pixel);
    void click(glm::vec2 pixel);
    void draw_over();
    void draw_picture(double seconds);
    void begin_drag(glm::vec2 pixel);
    void end_press(glm::vec2 pixel);
    void take_dropped_asset();
    OrbitCamera& own_camera();
    void frame(const std::vector<Actor>& actors);
    void look_through_camera();

    Session& session_;
    Window& window_;
    const Ui& ui_;
    ScenePicture picture_;
    GameInput game_;
    TextShortcuts shortcuts_;
    bool game_edits_text_ = false;

    OrbitCamera camera_;
    /// During a play, the editor's camera as it was before the play started.
    std::optional<OrbitCamera> camera_before_;
    /// The game's camera, which is used while the view follows the game.
    std::optional<DrawCamera> game_camera_;
    bool follows_game_ = false;
    bool was_running_ = false;
    bool captured_ = false;
    /// The prefab, or the scene, that the camera has been placed for.
    std::optional<std::string> placed_for_;
    /// While a prefab is open, the camera as it was in the scene.
    std::optional<OrbitCamera> scene_camera_;

    ToolBar tools_{session_};
    FieldTools fields_{session_};
    bool shows_markers_ = true;
    bool shows_wires_ = true;
    bool shows_ground_ = true;
    bool smooth_ = !ScenePicture::in_software();

    glm::vec2 corner_{0};
    glm::vec2 size_{1};
    bool hovered_ = false;
    /// The left button went down away from the handles, and has not moved far.
    bool clicking_ = false;
    bool orbiting_ = false;
    /// Where a drag that selects by a box began.
    std::optional<glm::vec2> box_;
    std::optional<Manipulation> drag_;
    /// The pixel to which the mouse last dragged the handle, and whether snapping was on.
    std::pair<glm::vec2, bool> dragged_to_{};

    Contents contents_;
    std::vector<Actor> selection_;
    Survey survey_;
    Overlay overlay_;
    /// Dirty flags: `moved_` rebuilds the overlay, and `stale_` redraws the picture.
    bool moved_ = true;
    bool stale_ = true;
    DrawList with_aids_;
};

}  // namespace troupe::editor

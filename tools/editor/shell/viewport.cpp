#include "viewport.hpp"

#include "document/actor_paths.hpp"
#include "panels/asset_browser.hpp"
#include "shortcut.hpp"
#include "view/picking.hpp"
#include "view/selecting.hpp"

#include <troupe/behaviours/input_messages.hpp>
#include <troupe/platform/canvas.hpp>
#include <troupe/spatial/spatial.hpp>
#include <troupe/visuals/visuals.hpp>

#include <algorithm>

namespace troupe::editor {
namespace {

/// Adds grid lines one metre apart. They lie just below the ground, so that a floor hides them.
void add_ground(std::vector<DrawLine>& lines) {
    constexpr int reach = 20;
    constexpr float edge = reach;
    constexpr float height = -0.005F;
    for (int line = -reach; line <= reach; ++line) {
        const auto at = static_cast<float>(line);
        const glm::vec4 grey{0.5F, 0.52F, 0.56F, line % 5 == 0 ? 0.22F : 0.07F};
        lines.push_back({{-edge, height, at},
                         {edge, height, at},
                         line == 0 ? glm::vec4{0.8F, 0.1F, 0.1F, 0.6F} : grey});
        lines.push_back({{at, height, -edge},
                         {at, height, edge},
                         line == 0 ? glm::vec4{0.1F, 0.25F, 0.9F, 0.6F} : grey});
    }
}

struct FlatView {
    const char* label;
    const char* keys;
    Button key;
    Button keypad;
    /// In quarter turns.
    float yaw;
    float pitch;
};

constexpr std::array flat_views{FlatView{"Top", "7", Button::digit_7, Button::keypad_7, 0, -1},
                                FlatView{"Front", "1", Button::digit_1, Button::keypad_1, 0, 0},
                                FlatView{"Side", "3", Button::digit_3, Button::keypad_3, 1, 0}};

}  // namespace

Viewport::Viewport(Session& session, Window& window, const Ui& ui)
    : session_{session}, window_{window}, ui_{ui} {}

bool Viewport::running() {
    return session_.playback() != nullptr && session_.playback()->running();
}

const DrawList& Viewport::list() {
    World& world = session_.shown();
    return world.subsystem<Visuals>().draw_list(running() ? world.blend() : 1, size_.x / size_.y);
}

Lens Viewport::lens() const {
    return {game_camera_ && follows_game_ ? *game_camera_ : camera_.camera(), size_};
}

bool Viewport::plays() {
    return running() && !session_.playback()->is_debrief();
}

std::optional<Handles> Viewport::tool_handles() {
    if (session_.playback() != nullptr || selection_.empty() || !selection_.back() ||
        fields_.dragging() || fields_.widgets().is_laid_out(selection_.back())) {
        return std::nullopt;
    }
    return tools_.handles_of(selection_);
}

std::vector<Actor> Viewport::grids() const {
    std::vector<Actor> grids = survey_.grids;
    std::erase_if(grids, [this](Actor grid) { return drag_ && drag_->moves(grid); });
    return grids;
}

OrbitCamera& Viewport::own_camera() {
    if (std::exchange(follows_game_, false) && game_camera_) {
        camera_.adopt(*game_camera_);
    }
    moved_ = true;
    return camera_;
}

void Viewport::frame(const std::vector<Actor>& actors) {
    World& world = session_.shown();
    own_camera().frame(bounds_of(world, list(), actors.empty() ? world.roots() : actors),
                       size_.x / size_.y);
}

void Viewport::look_through_camera() {
    if (const std::optional<DrawCamera> camera = list().camera) {
        own_camera().adopt(*camera);
        follows_game_ = session_.playback() != nullptr;
    } else {
        session_.say(Severity::info, "the scene has no camera");
    }
}

void Viewport::cancel_drag() {
    moved_ = moved_ || dragging();
    drag_.reset();
    fields_.cancel();
}

void Viewport::menu() {
    if (ImGui::MenuItem("Frame the selection", "F")) {
        frame(selection_);
    }
    if (ImGui::MenuItem("Frame everything", "Shift+F")) {
        frame({});
    }
    if (ImGui::MenuItem("Look from the scene's camera", "C")) {
        look_through_camera();
    }
    for (const FlatView& view : flat_views) {
        if (ImGui::MenuItem(view.label, view.keys)) {
            own_camera().look_from(view.yaw, view.pitch);
        }
    }
    if (ImGui::MenuItem("Perspective", "5", !camera_.is_flat)) {
        own_camera().is_flat ^= true;
    }
    if (ImGui::MenuItem("Drop the selection onto a surface", "End", false,
                        session_.playback() == nullptr)) {
        drop_selection(session_, list());
    }
    ImGui::Separator();
    if (fields_.menu()) {
        contents_ = {};
    }
    ImGui::Separator();
    ImGui::MenuItem("Markers", nullptr, &shows_markers_);
    ImGui::MenuItem("Wires and bindings", nullptr, &shows_wires_);
    stale_ |= ImGui::MenuItem("Ground lines", nullptr, &shows_ground_);
    stale_ |= ImGui::MenuItem("Smooth edges", nullptr, &smooth_);
}

void Viewport::shortcuts() {
    if (ImGui::IsMouseDown(ImGuiMouseButton_Right)) {
        return;
    }
    tools_.shortcuts(dragging());
    if (dragging()) {
        if (shortcut(Button::escape)) {
            cancel_drag();
        }
        return;
    }
    for (const FlatView& view : flat_views) {
        // With Shift, the view is from the opposite side.
        for (const bool shift : {false, true}) {
            if (shortcut(view.key, {.shift = shift}) || shortcut(view.keypad, {.shift = shift})) {
                own_camera().look_from(view.yaw + (shift && view.pitch == 0 ? 2.0F : 0.0F),
                                       shift ? -view.pitch : view.pitch);
            }
        }
    }
    if (shortcut(Button::digit_5) || shortcut(Button::keypad_5)) {
        own_camera().is_flat ^= true;
    }
    if (shortcut(Button::end) && session_.playback() == nullptr) {
        drop_selection(session_, list());
    }
    if (shortcut(Button::f)) {
        frame(selection_);
    } else if (shortcut(Button::f, {.shift = true})) {
        frame({});
    } else if (shortcut(Button::c)) {
        look_through_camera();
    }
}

bool Viewport::pass_to_game(const Window::EventOrText& input) {
    if (!plays()) {
        return true;
    }
    if (const auto* typed = std::get_if<Window::Typed>(&input)) {
        game_.pass(*session_.playback(), *typed);
        return true;
    }
    Window::Event event = std::get<Window::Event>(input);
    auto* change = std::get_if<Window::ButtonChanged>(&event);
    if (change != nullptr) {
        const auto [button, pasted] =
            shortcuts_.take(*change, window_, game_edits_text_ && game_.focused());
        change->button = button;
        if (pasted) {
            session_.playback()->tell_input(InputClipboard{*pasted});
        }
    }
    const auto* moved = std::get_if<Window::PointerMoved>(&event);
    const bool click = change != nullptr && change->pressed &&
                       change->button >= Button::mouse_left &&
                       change->button <= Button::mouse_forward;
    if (click && !captured_) {
        game_.set_focused(*session_.playback(), hovered_);
    }
    const bool within =
        moved == nullptr ? hovered_
                         : glm::clamp(moved->position, corner_, corner_ + size_) == moved->position;
    game_.pass(*session_.playback(), event, corner_, size_, captured_ || within);
    return !captured_ || (!click && moved == nullptr);
}

void Viewport::follow_play() {
    Playback* playback = session_.playback();
    if (playback == nullptr) {
        if (camera_before_) {
            camera_ = *std::exchange(camera_before_, std::nullopt);
            game_ = {};
            game_camera_.reset();
            follows_game_ = false;
        }
    } else if (!camera_before_) {
        camera_before_ = camera_;
        follows_game_ = true;
    }
    if (std::exchange(was_running_, running()) != running() && playback != nullptr) {
        game_.set_focused(*playback, plays());
        follows_game_ |= plays();
        contents_ = {};
    }
    // A shortcut can start typing without a click.
    if (playback != nullptr && ImGui::GetIO().WantTextInput) {
        game_.set_focused(*playback, false);
    }
}

void Viewport::follow_contents() {
    Playback* playback = session_.playback();
    Contents now{session_.revision(), playback != nullptr ? playback->generation() : 0,
                 session_.shown().steps(), session_.selection()};
    if (now != contents_) {
        cancel_drag();
        contents_ = std::move(now);
        selection_.clear();
        for (const std::string& path : contents_.selection) {
            if (const Actor actor = session_.shown_at(path)) {
                selection_.push_back(actor);
            }
        }
        survey_ = {};
        if (playback == nullptr) {
            fields_.choose_overlays(selection_);
        }
        if (!running()) {
            const std::optional<DrawCamera> camera = list().camera;
            game_camera_ = playback != nullptr ? camera : std::nullopt;
            // A debrief shows what the player saw, until something is selected.
            if (playback == nullptr || !playback->is_debrief() || !selection_.empty()) {
                survey_ = survey(session_.shown(), session_.shown_scene(), selection_);
            }
        }
        moved_ = true;
    }
    if (const std::string prefab = session_.opened_prefab();
        std::exchange(placed_for_, prefab) != prefab) {
        // A scene with a camera has most likely been given a floor too.
        shows_ground_ = !list().camera;
        if (prefab.empty() && scene_camera_) {
            (camera_before_ ? *camera_before_ : own_camera()) =
                *std::exchange(scene_camera_, std::nullopt);
            return;
        }
        scene_camera_ = prefab.empty() || scene_camera_ ? scene_camera_ : camera_;
        shows_ground_ || !prefab.empty() ? frame({}) : look_through_camera();
        // The editor has opened on a debrief.
        if (camera_before_) {
            camera_before_ = camera_;
            follows_game_ = true;
        }
    }
}

void Viewport::pane() {
    const glm::vec2 size = glm::max(glm::floor(to_glm(ImGui::GetContentRegionAvail())), 1.0F);
    moved_ |= std::exchange(size_, size) != size;
    corner_ = to_glm(ImGui::GetCursorScreenPos());
    ImGui::InvisibleButton("picture", to_imgui(size_),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    hovered_ = ImGui::IsItemHovered();
    follow_play();
    follow_contents();
    take_dropped_asset();
    if (!plays() || !game_camera_) {
        use_mouse();
    }
    follow_contents();
    if (std::exchange(moved_, false)) {
        running() ? fields_.clear() : fields_.refresh(selection_, list(), lens());
        std::erase_if(survey_.marked,
                      [this](Actor it) { return fields_.widgets().is_laid_out(it); });
        overlay_ = Overlay::of(session_.shown(), survey_, selection_, lens());
        stale_ = true;
    }
    session_.focus = camera_.target;
    draw_over();
}

void Viewport::take_dropped_asset() {
    if (!ImGui::BeginDragDropTarget()) {
        return;
    }
    if (const std::optional<std::string> asset = dropped_asset(placeable_payload)) {
        const ViewRay ray = lens().ray(to_glm(ImGui::GetMousePos()) - corner_);
        const Hit hit = pick(session_.shown(), list(), ray);
        const float to_ground = -ray.origin.y / ray.direction.y;
        const float distance = hit.actor ? hit.distance
                               : to_ground > 0 && to_ground < lens().camera.far_plane
                                   ? to_ground
                                   : lens().depth(camera_.target);
        place_on_surface(session_, *asset, ray.origin + (ray.direction * distance));
    }
    ImGui::EndDragDropTarget();
}

void Viewport::begin_drag(glm::vec2 pixel) {
    const std::optional<Handles> handles = tool_handles();
    const std::optional<Handle> handle = handles ? handles->handle_at(lens(), pixel) : std::nullopt;
    dragged_to_ = {pixel, false};
    if (fields_.grab_handle(pixel)) {
        return;
    }
    if (handles && handle) {
        drag_.emplace(session_, HandleDrag{*handles, *handle, lens(), pixel});
    } else if (!fields_.grab_widget(pixel, selection_) && ImGui::GetIO().KeyCtrl) {
        box_ = pixel;
    }
}

void Viewport::use_mouse() {
    const ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 pixel = to_glm(io.MousePos) - corner_;
    if (ImGui::IsItemClicked()) {
        begin_drag(pixel);
        clicking_ = true;
        orbiting_ = !dragging() && !box_;
    }
    clicking_ = clicking_ && !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 3);
    if (!dragging()) {
        control_camera();
    } else if (!clicking_) {
        use_handles(pixel);
    }
    if (!io.MouseDown[ImGuiMouseButton_Left]) {
        end_press(pixel);
    }
}

void Viewport::end_press(glm::vec2 pixel) {
    orbiting_ = false;
    const std::optional<glm::vec2> box = std::exchange(box_, std::nullopt);
    if (std::exchange(clicking_, false)) {
        // The centre handle covers the actor's own marker and whatever else lies there.
        const bool on_axis = drag_ && drag_->handle().kind != Handle::Kind::centre;
        cancel_drag();
        if (!on_axis && !plays()) {
            click(pixel);
        }
    } else if (box) {
        std::vector<std::string> paths =
            ImGui::GetIO().KeyShift ? session_.selection() : std::vector<std::string>{};
        std::ranges::move(
            actors_in_box(session_, list(), shows_markers_ ? survey_.marked : std::vector<Actor>{},
                          lens(), *box, pixel),
            std::back_inserter(paths));
        session_.select(outermost(paths));
    }
}

void Viewport::use_handles(glm::vec2 pixel) {
    if (const std::pair now{pixel, tools_.snaps()}; std::exchange(dragged_to_, now) != now) {
        drag_ ? drag_->drag_to(pixel, tools_.snap(grids()), tools_.steps())
              : fields_.drag_to(pixel, tools_.snaps());
        moved_ = true;
    }
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        drag_ ? drag_->commit() : fields_.commit();
        cancel_drag();
        moved_ = true;
    }
}

void Viewport::control_camera() {
    const ImGuiIO& io = ImGui::GetIO();
    if (hovered_ && io.MouseWheel != 0) {
        own_camera().zoom(io.MouseWheel);
    }
    if (!ImGui::IsItemActive()) {
        return;
    }
    const glm::vec2 moved = to_glm(io.MouseDelta);
    const bool left = orbiting_ && !clicking_;
    if (io.MouseDown[ImGuiMouseButton_Right]) {
        const auto way = [this](Button plus, Button minus) {
            return (ui_.held(plus) ? 1.0F : 0.0F) - (ui_.held(minus) ? 1.0F : 0.0F);
        };
        const glm::vec3 direction{way(Button::d, Button::a), way(Button::e, Button::q),
                                  way(Button::s, Button::w)};
        if (moved != glm::vec2{0} || direction != glm::vec3{0}) {
            own_camera().look_around(moved);
            camera_.fly(direction, io.DeltaTime * (io.KeyShift ? 3.0F : 1.0F));
        }
    } else if (moved == glm::vec2{0}) {
        return;
    } else if (io.MouseDown[ImGuiMouseButton_Middle] ||
               (left && (io.KeyShift || camera_.is_flat))) {
        own_camera().pan(moved, size_.y);
    } else if (left) {
        own_camera().orbit(moved);
    }
}

void Viewport::click(glm::vec2 pixel) {
    Actor actor = shows_markers_ ? overlay_.marker_at(pixel) : Actor{};
    if (!actor) {
        const Hit hit = pick(session_.shown(), list(), lens().ray(pixel));
        const ext::PlacedWidget* widget = fields_.widgets().at(pixel, hit.distance);
        actor =
            chosen_by_click(session_.shown_scene(), widget != nullptr ? widget->actor : hit.actor,
                            selection_.empty() ? Actor{} : selection_.back());
    }
    if (ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyShift) {
        if (actor) {
            session_.toggle_selected(session_.path_of(actor));
        }
    } else {
        session_.select(actor ? std::vector{session_.path_of(actor)} : std::vector<std::string>{});
    }
}

void Viewport::draw_over() {
    ImDrawList& out = *ImGui::GetWindowDrawList();
    const glm::vec2 pixel = to_glm(ImGui::GetMousePos()) - corner_;
    const float line = ImGui::GetFontSize();
    if (shows_wires_) {
        overlay_.draw_arrows(out, corner_);
    }
    if (shows_markers_) {
        overlay_.draw_markers(out, corner_);
    }
    std::optional<Handle> lit;
    if (const std::optional<Handles> handles = tool_handles()) {
        if (drag_ || hovered_) {
            lit = drag_ ? drag_->handle() : handles->handle_at(lens(), pixel);
        }
        draw_handles(out, corner_, *handles, lens(), lit);
    }
    fields_.draw(out, corner_, hovered_ || dragging() ? std::optional{pixel} : std::nullopt);
    if (box_ && !clicking_) {
        out.AddRectFilled(to_imgui(corner_ + *box_), to_imgui(corner_ + pixel),
                          IM_COL32(90, 150, 255, 50));
        out.AddRect(to_imgui(corner_ + *box_), to_imgui(corner_ + pixel),
                    IM_COL32(90, 150, 255, 255));
    }
    if (const Actor marked = overlay_.marker_at(pixel);
        marked && shows_markers_ && hovered_ && !lit && !ImGui::IsItemActive()) {
        draw_caption(out, corner_ + pixel + line, IM_COL32_WHITE, session_.path_of(marked));
    }
    if (session_.playback() != nullptr) {
        out.AddRect(to_imgui(corner_ + 1.0F), to_imgui(corner_ + size_ - 1.0F),
                    running() ? IM_COL32(90, 200, 110, 255) : IM_COL32(240, 190, 70, 255), 0, 0, 2);
    }
    if (session_.playback() != nullptr && session_.playback()->is_debrief()) {
        draw_caption(out, corner_ + line, IM_COL32_WHITE,
                     !game_camera_   ? "The game has no camera at this step."
                     : follows_game_ ? "Through the player's eyes. Drag to look around."
                                     : "Looking around. C returns to the player's eyes.");
    } else if (running() && !game_.focused()) {
        draw_caption(out, corner_ + line, IM_COL32_WHITE, "Click here to give the game the keys");
    } else if (session_.shown().statistics().actors == 0 && session_.faults().empty()) {
        draw_caption(out, corner_ + line, IM_COL32_WHITE,
                     "The scene is empty. Ctrl+N adds an actor.");
    }
}

void Viewport::draw(double seconds) {
    if (std::exchange(stale_, false) || running()) {
        try {
            draw_picture(seconds);
        } catch (const Error& error) {
            session_.say(Severity::error, error.what());
        }
    }
    captured_ = captured_ && running() && game_.focused();
    window_.capture_mouse(captured_);
    picture_.copy_to(window_.framebuffer(), corner_);
}

void Viewport::draw_picture(double seconds) {
    World& world = session_.shown();
    Canvas canvas{.framebuffer = picture_.framebuffer(size_, smooth_), .in_window = true};
    if (running()) {
        world.frame({world.blend(), static_cast<float>(seconds), &canvas});
    }
    captured_ = canvas.capture_mouse;
    game_edits_text_ = canvas.edits_text;
    if (canvas.copied && plays()) {
        window_.set_clipboard(*canvas.copied);
    }
    const DrawList* drawn = &list();
    DrawOutline outline = outline_of(world, selection_);
    const bool has_game = session_.playback() != nullptr;
    const bool adds_ground = !has_game && shows_ground_ && survey_.grids.empty();
    if (has_game) {
        game_camera_ = drawn->camera;
    }
    if (adds_ground || !outline.instances.empty() || (camera_.is_flat && drawn->fog)) {
        with_aids_ = *drawn;
        with_aids_.fog = camera_.is_flat && !follows_game_ ? std::nullopt : drawn->fog;
        with_aids_.outlines.push_back(std::move(outline));
        if (adds_ground) {
            add_ground(with_aids_.lines);
        }
        drawn = &with_aids_;
    }
    picture_.draw(*drawn, lens());
    for (std::string& fault : picture_.take_faults()) {
        session_.say(Severity::error, std::move(fault));
    }
}

}  // namespace troupe::editor

#include "ui.hpp"

#include "stand_ins.hpp"

#include <troupe/platform/gl.hpp>
#include <troupe/text/font.hpp>

#include <backends/imgui_impl_opengl3.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace troupe::editor {
namespace {

constexpr auto imgui_keys = std::to_array<std::pair<ImGuiKey, Button>>({
    {ImGuiKey_Tab, Button::tab},
    {ImGuiKey_LeftArrow, Button::left},
    {ImGuiKey_RightArrow, Button::right},
    {ImGuiKey_UpArrow, Button::up},
    {ImGuiKey_DownArrow, Button::down},
    {ImGuiKey_PageUp, Button::page_up},
    {ImGuiKey_PageDown, Button::page_down},
    {ImGuiKey_Home, Button::home},
    {ImGuiKey_End, Button::end},
    {ImGuiKey_Insert, Button::insert},
    {ImGuiKey_Delete, Button::delete_forward},
    {ImGuiKey_Backspace, Button::backspace},
    {ImGuiKey_Space, Button::space},
    {ImGuiKey_Enter, Button::enter},
    {ImGuiKey_Escape, Button::escape},
    {ImGuiKey_A, Button::a},
    {ImGuiKey_C, Button::c},
    {ImGuiKey_V, Button::v},
    {ImGuiKey_X, Button::x},
    {ImGuiKey_Y, Button::y},
    {ImGuiKey_Z, Button::z},
});

void load_font(float scale) {
    // Latin, Greek and Cyrillic; then punctuation, arrows and shapes.
    static constexpr std::array<ImWchar, 7> ranges{0x20, 0x52F, 0x2000, 0x27BF, 0xFFFD, 0xFFFD, 0};
    ImFontConfig config;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.2F;
    config.FontDataOwnedByAtlas = false;
    const std::string_view font = text::Font::standard().bytes();
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(font.data()),
                                               static_cast<int>(font.size()),
                                               std::round(15 * scale), &config, ranges.data());
}

void set_style(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    ImGui::StyleColorsDark();
    const auto paint = [&](std::initializer_list<ImGuiCol> parts, int red, int green, int blue) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImColor{red, green, blue};
        }
    };
    paint({ImGuiCol_Text}, 226, 229, 235);
    paint({ImGuiCol_TextDisabled}, 140, 146, 158);
    paint({ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TableHeaderBg}, 27, 29, 34);
    paint({ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_ScrollbarBg}, 37, 40, 46);
    paint({ImGuiCol_FrameBg}, 23, 25, 29);
    paint({ImGuiCol_Button, ImGuiCol_Tab, ImGuiCol_Border, ImGuiCol_Separator}, 58, 62, 72);
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered}, 70, 80, 100);
    paint({ImGuiCol_Header, ImGuiCol_TabActive, ImGuiCol_TitleBgActive}, 52, 78, 120);
    paint({ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TabHovered}, 58, 105, 180);
    style.Colors[ImGuiCol_ModalWindowDimBg] = {0, 0, 0, 0.5F};
    style.FramePadding = {6, 3};
    style.FrameRounding = style.GrabRounding = style.PopupRounding = style.TabRounding = 3;
    style.ScrollbarSize = 12;
    style.ScaleAllSizes(scale);
}

bool is_modifier(Button button) {
    return button >= Button::left_shift && button <= Button::caps_lock;
}

}  // namespace

Ui::Ui(Window& window) : window_{window}, context_{ImGui::CreateContext(), ImGui::DestroyContext} {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.LogFilename = nullptr;
    // A blinking cursor would need frames to be drawn while the editor is idle.
    io.ConfigInputTextCursorBlink = false;
    io.ConfigDragClickToInputText = true;
    for (const auto& [key, button] : imgui_keys) {
        io.KeyMap[key] = static_cast<int>(button);
    }
    io.ClipboardUserData = this;
    io.GetClipboardTextFn = [](void* self) {
        Ui& ui = *static_cast<Ui*>(self);
        ui.clipboard_ = with_stand_ins(ui.window_.clipboard());
        return ui.clipboard_.c_str();
    };
    io.SetClipboardTextFn = [](void* self, const char* text) {
        static_cast<Ui*>(self)->window_.set_clipboard(without_stand_ins(text));
    };
    const float scale = std::clamp(window.content_scale(), 1.0F, 4.0F);
    load_font(scale);
    set_style(scale);
    if (!ImGui_ImplOpenGL3_Init("#version 410 core")) {
        throw PlatformError{"Dear ImGui cannot draw with this OpenGL"};
    }
}

Ui::~Ui() {
    ImGui_ImplOpenGL3_Shutdown();
}

void Ui::take(const Window::EventOrText& input) {
    ImGuiIO& io = ImGui::GetIO();
    const auto* event = std::get_if<Window::Event>(&input);
    if (const auto* typed = std::get_if<Window::Typed>(&input)) {
        io.AddInputCharacter(stand_in_for(typed->character));
    } else if (const auto* change = std::get_if<Window::ButtonChanged>(event)) {
        change_button(*change);
    } else if (const auto* moved = std::get_if<Window::PointerMoved>(event)) {
        io.MousePos = to_imgui(moved->position);
    } else if (const auto* scrolled = std::get_if<Window::Scrolled>(event)) {
        io.MouseWheel += scrolled->delta.y;
        io.MouseWheelH += scrolled->delta.x;
    }
}

void Ui::change_button(const Window::ButtonChanged& change) {
    if (change.button > Button::mouse_forward) {
        return;
    }
    Button meant = held(change.button) ? held_.at(change.button) : change.button;
    if (change.pressed) {
        const std::string name = window_.key_name(change.button);
        if (name.size() == 1 && name[0] >= 'a' && name[0] <= 'z') {
            meant = static_cast<Button>(name[0] - 'a');
        } else if (meant == Button::keypad_enter) {
            // Versions of ImGui spell this key differently.
            meant = Button::enter;
        }
        held_[change.button] = meant;
    } else {
        held_.erase(change.button);
    }
    ImGuiIO& io = ImGui::GetIO();
    if (meant == Button::enter && change.pressed && io.KeyShift && io.WantTextInput) {
        io.AddInputCharacter(stand_in_for(U'\n'));
    } else if (meant >= Button::mouse_left) {
        io.MouseDown[static_cast<int>(meant) - static_cast<int>(Button::mouse_left)] =
            change.pressed;
    } else {
        io.KeysDown[static_cast<int>(meant)] = change.pressed;
    }
    io.KeyCtrl = held(Button::left_control) || held(Button::right_control);
    io.KeyShift = held(Button::left_shift) || held(Button::right_shift);
    io.KeyAlt = held(Button::left_alt) || held(Button::right_alt);
}

bool Ui::busy() const {
    return std::ranges::any_of(held_, [](const auto& entry) { return !is_modifier(entry.first); });
}

void Ui::lay_out(const std::function<void()>& widgets) {
    ImGuiIO& io = ImGui::GetIO();
    const auto now = std::chrono::steady_clock::now();
    const std::chrono::duration<float> since = now - std::exchange(last_frame_, now);
    // One slow frame must not make a tapped key repeat.
    const bool key_is_down = std::ranges::any_of(
        held_, [](const auto& entry) { return entry.first < Button::mouse_left; });
    io.DeltaTime = std::clamp(since.count(), 1e-6F, key_is_down ? 0.04F : 1.0F);
    io.DisplaySize = to_imgui(window_.framebuffer().size);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    widgets();
    ImGui::Render();
}

void Ui::draw() {
    window_.make_current();
    // ImGui's colours are sRGB already.
    glDisable(GL_FRAMEBUFFER_SRGB);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

ImVec4 color_of(Severity severity) {
    if (severity == Severity::info) {
        return ImGui::GetStyleColorVec4(ImGuiCol_Text);
    }
    return severity == Severity::error ? ImVec4{1, 0.45F, 0.42F, 1} : ImVec4{1, 0.8F, 0.35F, 1};
}

bool edit_text(const char* label, const char* hint, std::string& text, ImGuiInputTextFlags flags) {
    std::string shown = with_stand_ins(text);
    const bool changed = ImGui::InputTextWithHint(label, hint, &shown, flags);
    if (changed) {
        text = without_stand_ins(shown);
    }
    return changed;
}

void tooltip(const char* text) {
    if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsItemActive()) {
        ImGui::SetTooltip("%s", text);
    }
}

bool toggle_button(const char* label, bool on, const char* help, float width) {
    const ImVec4 lit = ImGui::GetStyleColorVec4(ImGuiCol_ButtonActive);
    ImGui::PushStyleColor(ImGuiCol_Button, on ? lit : ImGui::GetStyleColorVec4(ImGuiCol_Button));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          on ? lit : ImGui::GetStyleColorVec4(ImGuiCol_ButtonHovered));
    const bool pressed = ImGui::Button(label, {width, 0});
    ImGui::PopStyleColor(2);
    tooltip(help);
    return pressed;
}

}  // namespace troupe::editor

#pragma once

#include "choices.hpp"
#include "interaction.hpp"

#include <troupe/ext/drawable.hpp>
#include <troupe/ext/hooks.hpp>
#include <troupe/ext/input_filter.hpp>
#include <troupe/ext/widget_layout.hpp>

namespace troupe::ui {

/// The subsystem `@ui`. It lays out and draws every tree, and takes their input. It works from
/// hooks and inputs, and not from the phases, so that controls work in a paused world.
class Interface final : public Subsystem,
                        public Theme,
                        public InteractionState,
                        public Choices,
                        public ext::InputFilter,
                        public ext::WidgetLayout {
public:
    static void describe(SubsystemType<Interface>& type);

    /// Any lane may call this.
    void request_focus(Actor control, bool focused);

    void start() override;
    void frame(const Frame& frame) override;
    /// Adds "rect" to each widget's actor, and "keyboard" to the top level while one is shown.
    void dump(Actor actor, Value::Map& entries) override;

    [[nodiscard]] std::vector<ext::PlacedWidget> placed_widgets(float aspect) override;

    bool takes(InputButton& change) override;
    bool takes(InputText& typed) override;
    bool takes(InputAxis& change) override;
    bool takes(InputPointer& move) override;
    bool takes(InputScroll& turn) override;
    bool takes(InputClipboard& pasted) override;
    bool takes(const XrButton& change) override;
    bool takes(const XrAxis& change) override;
    void release_all() override;
    [[nodiscard]] bool wants_cursor() const override { return enabled && cursor_wanted; }
    [[nodiscard]] std::optional<float> ray_end(std::optional<Hand> hand) const override;
    [[nodiscard]] bool has_stick(Hand hand) const override {
        return enabled && (hand == Hand::left ? left_ray : right_ray).has_stick;
    }

private:
    /// Brings the layouts and the focus up to date.
    [[nodiscard]] Interaction catch_up();
    void follow_devices();
    void end_step();
    void follow_edited();
    /// Whether that hand's fingertip is so near a tree that its ray is off.
    [[nodiscard]] bool pokes(Hand hand) const;
    void move_ray(const Interaction& ui, Hand hand);
    [[nodiscard]] bool press_mouse(const Interaction& ui, Key button);
    [[nodiscard]] Surfaces& surfaces_for(std::optional<float> aspect);
    void draw(DrawList& list);

    [[nodiscard]] Touch& ray_of(Hand hand) { return hand == Hand::left ? left_ray : right_ray; }
    [[nodiscard]] bool& trigger_taken(Hand hand) {
        return hand == Hand::left ? left_trigger_taken : right_trigger_taken;
    }

    Surfaces surfaces_{*this};
    /// For a picture that is not the shape which `@input` knows, such as a screenshot's.
    Surfaces drawn_surfaces_{*this};
    /// `Focus` messages wait for the end of the step, when what has been shown is known.
    std::vector<std::pair<Actor, bool>> focus_requests_;
    ext::Drawable drawable_;
    ext::Connection after_inputs_;
    ext::Connection at_end_;
    ext::Connection after_load_;
};

}  // namespace troupe::ui

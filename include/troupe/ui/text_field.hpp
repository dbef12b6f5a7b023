#pragma once

#include <troupe/ui/control.hpp>

namespace troupe::ui {

/// Sent to a `TextField` when the user presses Enter in it.
struct TROUPE_API Submitted {
    std::string text{};

    static void describe(MessageType<Submitted>& type);
};

/// One line of text that the user edits.
class TROUPE_API TextField : public Control {
public:
    /// Shown while the text is empty. The control's `key` translates this.
    std::string placeholder{};
    /// The most characters that the user may enter.
    int max_length = 256;
    /// Shows dots, and lets nothing be copied.
    bool masked = false;
    /// The name of one of the `keyboards` of `@ui`. By default it is the language.
    std::string keyboard{};

    static void describe(BehaviourType<TextField>& type);

    // These act as the user's keys do, so call them while no lane is running. Places are offsets in
    // the text's bytes.

    /// What the caret moves over.
    enum class Stride : std::uint8_t { character, word, all };

    [[nodiscard]] std::size_t caret() const;
    [[nodiscard]] std::string_view selected() const;
    /// Selects from `from` up to `to`, where the caret then is.
    void select(std::size_t from, std::size_t to);
    /// `way` is -1 towards the start of the text, or 1.
    void move(int way, Stride stride, bool selects);
    /// Erases the selection, or else what `move` would pass over.
    void erase(int way, Stride stride);
    /// Replaces the selection. Line breaks become spaces, and other control characters are dropped.
    void insert(std::string_view typed);
    void submit();
    /// Whether the text starts with a script that runs from right to left.
    [[nodiscard]] bool runs_backward(const Cell& cell) const;
    /// Scrolls the text so that the caret is seen.
    void reveal_caret(const Cell& cell);

    [[nodiscard]] float width(const Cell& cell) const override;
    void paint(const Cell& cell) const override;
    void press(const Cell& cell, Press stage, glm::vec2 point) override;
    [[nodiscard]] bool drags() const override { return true; }

private:
    [[nodiscard]] Value current() const override { return text; }
    void adopt(const Value& edited) override { text = edited.as<std::string>(); }
    void check_keyboard(Findings& findings) const;
    /// The nearest place at or before that one which is between two characters.
    [[nodiscard]] std::size_t settled(std::size_t place) const;
    [[nodiscard]] std::size_t beyond(int way, Stride stride) const;

    std::uint32_t caret_ = 0;
    /// The other end of the selection.
    std::uint32_t mark_ = 0;
    /// In line heights.
    float scrolled_ = 0;
};

}  // namespace troupe::ui

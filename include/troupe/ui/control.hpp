#pragma once

#include <troupe/behaviours/text.hpp>
#include <troupe/ui/widget.hpp>

#include <string>

namespace troupe::ui {

class Cell;

/// Sent to a control when the user has changed its value. A change by other means sends none.
struct TROUPE_API Changed {
    Value value{};

    static void describe(MessageType<Changed>& type);
};

/// Gives a control the focus, or takes the focus from it.
struct TROUPE_API Focus {
    bool focused = true;

    static void describe(MessageType<Focus>& type);
};

/// A widget that the user works. While it is disabled, it is greyed out and takes no input.
class TROUPE_API Control : public Widget {
public:
    /// Its caption, which may have tags such as [b]. For a `TextField`, its value.
    std::string text{};
    /// If not empty, the caption is this key's text from `@text`.
    std::string key{};
    text::Values values{};
    /// A path, a colon and a property, such as "@audio:volume". The control shows that property,
    /// and writes the user's changes to it.
    std::string edits{};
    /// If false, only a click or `Focus` gives it the focus, as suits a chat box.
    bool tab_stop = true;

    // The rest is how `@ui` draws and works each kind of control.

    enum class Press : std::uint8_t {
        begins,
        moves,
        clicks,  ///< It has ended on the control.
    };

    /// The width that the control would like.
    [[nodiscard]] virtual float width(const Cell& cell) const = 0;
    virtual void paint(const Cell& cell) const = 0;
    /// A pointer or a finger acts at that point, which is measured from where lines start.
    virtual void press(const Cell& cell, Press stage, glm::vec2 point);
    /// Whether it follows a drag, which then does not scroll.
    [[nodiscard]] virtual bool drags() const { return false; }
    /// For Enter, Space or a gamepad's A.
    virtual void activate() {}
    /// For the left and right keys, with -1 towards the start of a line. False moves the focus.
    virtual bool adjust(int /*way*/) { return false; }

    /// Writes a value that has been set since the last call to the property that the control edits,
    /// and then takes that property's value.
    void follow_edited();
    /// The caption, as markup.
    [[nodiscard]] std::string caption() const;

    void start() override;

protected:
    template <class T>
    static void describe_control(BehaviourType<T>& type);
    template <class T>
    static void describe_edits(BehaviourType<T>& type);

    /// Writes the property that it edits, and sends `Changed`.
    void announce();
    [[nodiscard]] virtual Value current() const { return {}; }
    /// Throws `Error` for a value of the wrong type.
    virtual void adopt(const Value& /*edited*/) {}
    /// The furthest values that the user can give it, for `troupe check` to try.
    [[nodiscard]] virtual std::vector<Value> extremes() const { return {}; }

private:
    void focus(const Focus& message);
    void check(Findings& findings) const;
    /// Null if the path leads to no actor.
    [[nodiscard]] Actor edited_actor() const;
    [[nodiscard]] std::string_view edited_property() const;

    void pull(Actor target);

    /// The value after the last `follow_edited`.
    Value followed_;
    /// The last fault of `edits`, so that it is not logged in every step.
    std::string fault_;
};

}  // namespace troupe::ui

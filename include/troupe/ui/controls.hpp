#pragma once

#include <troupe/behaviours/input_source.hpp>
#include <troupe/ui/control.hpp>

#include <vector>

namespace troupe::ui {

/// Gets `Clicked`, as every control does, and does nothing else.
class TROUPE_API Button : public Control {
public:
    static void describe(BehaviourType<Button>& type);

    [[nodiscard]] float width(const Cell& cell) const override;
    void paint(const Cell& cell) const override;
};

class TROUPE_API Toggle : public Control {
public:
    bool value = false;

    static void describe(BehaviourType<Toggle>& type);

    [[nodiscard]] float width(const Cell& cell) const override;
    void paint(const Cell& cell) const override;
    void activate() override;

private:
    [[nodiscard]] Value current() const override { return value; }
    void adopt(const Value& edited) override { value = edited.as<bool>(); }
};

class TROUPE_API Slider : public Control {
public:
    double value = 0;
    double min = 0;
    double max = 1;
    /// The user's values are this far apart, from `min`. With 0, a key moves a twentieth of the
    /// way.
    double step = 0;

    static void describe(BehaviourType<Slider>& type);

    [[nodiscard]] float width(const Cell& cell) const override;
    void paint(const Cell& cell) const override;
    void press(const Cell& cell, Press stage, glm::vec2 point) override;
    [[nodiscard]] bool drags() const override { return true; }
    bool adjust(int way) override;

private:
    [[nodiscard]] Value current() const override { return value; }
    void adopt(const Value& edited) override;
    [[nodiscard]] std::vector<Value> extremes() const override { return {min, max}; }
    void check_range(Findings& findings) const;
    void move_to(double wanted);

    /// It edits an integer.
    bool whole_ = false;
    bool held_ = false;
};

/// Shows one of its options, and steps through them.
class TROUPE_API Choice : public Control {
public:
    std::vector<Value> options{};
    /// While it is none of the options, the control shows it as it is. Null counts as the first.
    Value value{};
    /// What is shown for each option, in place of the option itself: a text, or a key of `@text`.
    std::vector<std::string> texts{};
    std::vector<std::string> keys{};

    static void describe(BehaviourType<Choice>& type);

    [[nodiscard]] float width(const Cell& cell) const override;
    void paint(const Cell& cell) const override;
    void press(const Cell& cell, Press stage, glm::vec2 point) override;
    void activate() override { adjust(1); }
    bool adjust(int way) override;

private:
    [[nodiscard]] Value current() const override { return value; }
    void adopt(const Value& edited) override { value = edited; }
    [[nodiscard]] std::vector<Value> extremes() const override { return options; }
    void check_options(Findings& findings) const;
    /// The number of options if the value is none of them.
    [[nodiscard]] std::size_t chosen() const;
    [[nodiscard]] std::string markup_of(std::size_t option) const;
    [[nodiscard]] float options_width(const Cell& cell) const;
};

/// Shows an action's inputs. After a click, the next key, button or stick replaces the first of
/// them that is on the same kind of device. Escape leaves them as they are.
class TROUPE_API Rebind : public Control {
public:
    std::string action{};

    static void describe(BehaviourType<Rebind>& type);

    [[nodiscard]] float width(const Cell& cell) const override;
    void paint(const Cell& cell) const override;

    /// Does what the user's press does. No lane may be running.
    void bind(InputSource source);

private:
    void check_action(Findings& findings) const;
};

}  // namespace troupe::ui

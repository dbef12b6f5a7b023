#pragma once

#include <troupe/core/describe.hpp>

#include <cstdint>
#include <string>

namespace troupe {

/// Plays a tween from its beginning or, with `reverse`, backward from its current position.
struct TROUPE_API PlayTween {
    bool reverse = false;

    static void describe(MessageType<PlayTween>& type);
};

struct TROUPE_API TweenFinished {
    static void describe(MessageType<TweenFinished>& type);
};

/// Moves one of its actor's properties smoothly to another value. The property is a number, a
/// vector, a colour or the `rotation`. Angles in degrees are interpolated as written, so [0, 0, 0]
/// to [0, 360, 0] is a whole turn. If either end is a quaternion, the rotation takes the shorter
/// way round.
class TROUPE_API Tween : public Behaviour {
public:
    enum class Ease : std::uint8_t { linear, in, out, in_out };
    enum class Repeat : std::uint8_t { once, loop, bounce };

    double seconds = 1;
    Ease ease = Ease::linear;
    Repeat repeat = Repeat::once;
    bool playing = true;

    static void describe(BehaviourType<Tween>& type);

    /// The setters throw `Error` for a property that the actor lacks, or a value that does not
    /// fit it, so set the property first.
    [[nodiscard]] const std::string& property() const { return property_; }
    void set_property(std::string property);
    /// If null, the tween begins at the value that the property has when the tween first plays.
    [[nodiscard]] const Value& from() const { return from_; }
    void set_from(const Value& from) { from_ = as_property(from); }
    [[nodiscard]] const Value& to() const { return to_; }
    void set_to(const Value& to) { to_ = as_property(to); }

    void start() override { running_ = true; }
    void update(float dt) override;

private:
    [[nodiscard]] bool being_restored() const { return restored() && !running_; }
    [[nodiscard]] bool turns() const;
    void require_values() const;
    void check(Findings& findings) const;
    void play(const PlayTween& play);
    [[nodiscard]] Value as_property(const Value& value) const;
    [[nodiscard]] Value between(double share) const;

    std::string property_;
    Value from_;
    Value to_;
    double progress_ = 0;
    bool reversed_ = false;
    bool running_ = false;
};

}  // namespace troupe

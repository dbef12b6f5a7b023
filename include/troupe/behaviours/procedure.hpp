#pragma once

//     { "type": "Procedure", "steps": [
//         { "name": "vent", "prompt": "Open the valve", "highlight": ["/valve"],
//           "from": "/valve", "on": "Reached", "when": { "mark": "open" } } ] }

#include <troupe/core/asset_path.hpp>
#include <troupe/ext/drawable.hpp>
#include <troupe/ext/trigger.hpp>

namespace troupe::training {

/// Begins the procedure, from its first step and with no times or mistakes.
struct TROUPE_API StartProcedure {
    static void describe(MessageType<StartProcedure>& type);
};

struct TROUPE_API StepStarted {
    std::string step{};

    static void describe(MessageType<StepStarted>& type);
};

struct TROUPE_API StepHinted {
    std::string step{};

    static void describe(MessageType<StepHinted>& type);
};

struct TROUPE_API StepDone {
    std::string step{};
    /// Since the step before it was done.
    double seconds = 0;

    static void describe(MessageType<StepDone>& type);
};

struct TROUPE_API Mistake {
    std::string rule{};
    /// The step that the trainee was at.
    std::string step{};

    static void describe(MessageType<Mistake>& type);
};

struct TROUPE_API ProcedureDone {
    double seconds = 0;
    int mistakes = 0;
    int hints = 0;
    /// The rule of each mistake, in order.
    std::vector<std::string> broken{};
    /// A map of each step's seconds, in the order in which the steps are listed.
    Value times{};

    static void describe(MessageType<ProcedureDone>& type);
};

/// Leads a trainee through steps, and counts the times and the mistakes. While it is disabled, its
/// time stands still and it notices nothing.
class TROUPE_API Procedure : public Behaviour {
public:
    /// What steps and rules share.
    struct Entry {
        std::string name{};
        /// A text, or a key of `@text`.
        std::string prompt{};
        /// It is played by the actor's own `Sound` if there is one, and otherwise by `@audio`.
        AssetPath sound{};
        /// The actor that gets the `on` message. If null, it is the procedure's own.
        Actor from{};
        /// As in a wire. With no `on`, the condition is tried in each update.
        std::string on{};
        Value when{};
        std::map<std::string, std::string> uses{};
        std::string condition{};
    };

    struct Step : Entry {
        /// Neighbouring steps with the same group may be done in any order.
        std::string group{};
        std::vector<Actor> highlight{};
        std::string hint{};
        double hint_after = 15;

        static void describe(StructType<Step>& type);
    };

    /// A mistake. A rule with no `on` is broken each time that its condition begins to hold.
    struct Rule : Entry {
        /// If not empty, the rule applies only once that step is done, or only until it is.
        std::string after{};
        std::string before{};

        static void describe(StructType<Rule>& type);
    };

    /// If false, it waits for `StartProcedure`.
    bool autostart = true;

    static void describe(BehaviourType<Procedure>& type);

    /// The setters throw `Error` for an entry that could never happen, or a name that is repeated.
    /// Steps that are done stay done, by their names.
    [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
    void set_steps(std::vector<Step> steps);
    [[nodiscard]] const std::vector<Rule>& rules() const { return rules_; }
    void set_rules(std::vector<Rule> rules);

    /// The first step that is not done. Empty before the start and after the end.
    [[nodiscard]] const std::string& step() const { return step_; }
    [[nodiscard]] int mistakes() const { return mistakes_; }

    void start() override;
    void update(float dt) override;
    void stop() override;

private:
    enum class Stage : std::uint8_t { waiting, running, done };

    /// The triggers of the steps, or of the rules.
    template <class T>
    void compile(const std::vector<T>& entries, std::vector<ext::Trigger>& triggers,
                 std::vector<Actor>& sources) const;
    void listen_to_all();
    void begin(const StartProcedure& message);
    void hear(const AnyMessage& message);
    /// Tries the rules and then the open steps, on a message or else on their conditions alone.
    void notice(const AnyMessage& message);
    void notice_mistakes(const AnyMessage& message);
    void warn_if_stuck();
    void complete(const Step& step);
    /// Opens the steps that are due, or ends the procedure.
    void advance();
    void play(const Entry& entry) const;
    [[nodiscard]] bool is_done(const std::string& step) const { return times_.contains(step); }
    [[nodiscard]] bool is_open(const Step& step) const;
    [[nodiscard]] bool is_for(const Entry& entry, const AnyMessage& message) const;
    void check_entry(const Entry& entry, bool is_step, const ext::Trigger& trigger,
                     Findings& findings) const;
    void check(Findings& findings) const;

    std::vector<Step> steps_;
    std::vector<Rule> rules_;
    std::vector<ext::Trigger> step_triggers_;
    std::vector<ext::Trigger> rule_triggers_;
    std::vector<Actor> step_sources_;
    std::vector<Actor> rule_sources_;
    std::vector<Ticket> listeners_;

    Stage stage_ = Stage::waiting;
    std::string step_;
    std::vector<std::string> open_;
    std::string prompt_;
    std::string hint_;
    std::string warning_;
    double seconds_ = 0;
    /// `seconds_` when the last step was done.
    double lap_ = 0;
    std::map<std::string, double> times_;
    int mistakes_ = 0;
    int hints_ = 0;
    std::vector<std::string> broken_;
    /// The rules whose conditions held in the last update.
    std::vector<std::string> holding_;
    /// The steps that have been logged as impossible.
    std::vector<std::string> stuck_;
    bool started_ = false;
    ext::Drawable outlines_;
};

}  // namespace troupe::training

#pragma once

//     { "type": "StateMachine", "states": ["shut", "open"], "transitions": [
//         { "from": "shut", "on": "Entered", "to": "open" },
//         { "from": "open", "after": 3, "to": "shut" } ] }

#include <troupe/ext/trigger.hpp>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace troupe {

struct TROUPE_API StateEntered {
    std::string state{};

    static void describe(MessageType<StateEntered>& type);
};

struct TROUPE_API StateLeft {
    std::string state{};

    static void describe(MessageType<StateLeft>& type);
};

/// Moves between named states on its actor's messages, or after a while. Wires on `StateEntered`
/// and `StateLeft` say what each state does. Of several transitions that fit, the first is taken.
class TROUPE_API StateMachine : public Behaviour {
public:
    struct Transition {
        /// Empty matches any state except `to`.
        std::string from{};
        /// The trigger: a message's name and some of its fields, or else a time spent in the state.
        std::string on{};
        Value when{};
        std::optional<double> after{};
        std::string to{};
        /// A file's "using" and "if": addresses by name, and an expression that must hold. With no
        /// other trigger, the expression is tried in each update.
        std::map<std::string, std::string> uses{};
        std::string condition{};

        static void describe(StructType<Transition>& type);
    };

    static void describe(BehaviourType<StateMachine>& type);

    /// The setters throw `Error` for a state or a message that does not exist.
    [[nodiscard]] const std::vector<std::string>& states() const { return states_; }
    void set_states(std::vector<std::string> states);
    [[nodiscard]] const std::vector<Transition>& transitions() const { return transitions_; }
    void set_transitions(std::vector<Transition> transitions);
    /// The initial state is the first of `states`, and is entered on starting.
    [[nodiscard]] const std::string& state() const { return state_; }
    void set_state(const std::string& state);

    void start() override;
    void update(float dt) override;

private:
    void check_names(Findings& findings) const;
    void check_sources(Findings& findings) const;
    void require_state(const std::string& state) const;
    void check(const Transition& transition) const;
    void listen_to_all();
    void hear(const AnyMessage& message);
    [[nodiscard]] bool leads_from_here(const Transition& transition) const;

    std::vector<std::string> states_;
    std::vector<Transition> transitions_;
    std::vector<ext::Trigger> triggers_;
    std::vector<Actor> sources_;
    std::string state_;
    double elapsed_ = 0;
    std::vector<Ticket> listeners_;
    bool running_ = false;
};

}  // namespace troupe

#include "elapsed.hpp"

#include <troupe/behaviours/state_machine.hpp>
#include <troupe/core/world.hpp>

#include <algorithm>

namespace troupe {
namespace {

std::optional<std::vector<std::string>> state_names(World& /*world*/, Actor actor) {
    const auto* machine = actor.get<StateMachine>();
    return machine == nullptr ? std::nullopt : std::optional{machine->states()};
}

}  // namespace

void StateEntered::describe(MessageType<StateEntered>& type) {
    type.name("StateEntered")
        .doc("The state machine has entered a state.")
        .field("state", &StateEntered::state, {.names = state_names});
}

void StateLeft::describe(MessageType<StateLeft>& type) {
    type.name("StateLeft")
        .doc("The state machine has left a state.")
        .field("state", &StateLeft::state, {.names = state_names});
}

void StateMachine::Transition::describe(StructType<Transition>& type) {
    type.name("Transition")
        .field("from", &Transition::from,
               {.doc = "The state to leave; if empty, any state other than `to`",
                .names = state_names})
        .field("on", &Transition::on, {.doc = "The message that triggers the transition"})
        .field("when", &Transition::when, {.doc = "Field values that the `on` message must have"})
        .field("after", &Transition::after,
               {.doc = "Triggers after this many seconds in the state, in place of `on`", .min = 0})
        .field("to", &Transition::to, {.doc = "The new state", .names = state_names})
        .field("using", &Transition::uses,
               {.doc = R"(Names for `if`, each with an address such as "/pump:Variables.bar")"})
        .field("if", &Transition::condition,
               {.doc = "An expression that must hold; with no `on` or `after`, it is the trigger"});
}

void StateMachine::describe(BehaviourType<StateMachine>& type) {
    type.name("StateMachine")
        .doc("Moves between named states when its actor receives a message, or after a delay.")
        .property("states", &StateMachine::states, &StateMachine::set_states,
                  {.doc = "The names of the states", .names = state_names, .declares = true})
        .property("transitions", &StateMachine::transitions, &StateMachine::set_transitions,
                  {.doc = "The rules for changing state; the first that matches is taken"})
        .property(
            "state", &StateMachine::state, &StateMachine::set_state,
            {.doc = "The current state; by default, the first of `states`", .names = state_names})
        .state("elapsed", &StateMachine::elapsed_, {.doc = "Seconds in this state"})
        .state("listeners", &StateMachine::listeners_,
               {.doc = "One listener for each message type that the transitions wait for"})
        .state("sources", &StateMachine::sources_, {.doc = "The actors that `using` names"})
        .listens<&StateMachine::hear>()
        .checks<&StateMachine::check_sources>()
        .checks<&StateMachine::check_names>()
        .sends<StateEntered, StateLeft>();
    type.diagram({.nodes = "states", .edges = "transitions", .active = "state"});
}

void StateMachine::set_states(std::vector<std::string> states) {
    states_ = std::move(states);
    if (!states_.empty() && std::find(states_.begin(), states_.end(), state_) == states_.end()) {
        set_state(states_.front());
    }
}

void StateMachine::set_transitions(std::vector<Transition> transitions) {
    std::vector<ext::Trigger> triggers;
    std::vector<Actor> sources;
    for (const Transition& each : transitions) {
        check(each);
        triggers.emplace_back(*this, each.on, each.when, each.uses, each.condition, sources);
    }
    triggers_ = std::move(triggers);
    sources_ = std::move(sources);
    transitions_ = std::move(transitions);
    if (running_) {
        listen_to_all();
    }
}

void StateMachine::set_state(const std::string& state) {
    require_state(state);
    if (running_) {
        actor().send(StateLeft{.state = state_});
        actor().send(StateEntered{.state = state});
    }
    state_ = state;
    elapsed_ = 0;
}

void StateMachine::start() {
    running_ = true;
    if (restored()) {
        return;
    }
    listen_to_all();
    if (!state_.empty()) {
        actor().send(StateEntered{.state = state_});
    }
}

void StateMachine::update(float dt) {
    elapsed_ += dt;
    for (std::size_t index = 0; index < transitions_.size(); ++index) {
        const Transition& transition = transitions_[index];
        if (transition.on.empty() && leads_from_here(transition) &&
            has_reached(elapsed_, transition.after.value_or(0)) &&
            triggers_[index].fires(*this, {}, sources_)) {
            set_state(transition.to);
            return;
        }
    }
}

void StateMachine::hear(const AnyMessage& message) {
    for (std::size_t index = 0; index < transitions_.size(); ++index) {
        const Transition& transition = transitions_[index];
        if (leads_from_here(transition) && triggers_[index].fires(*this, message, sources_)) {
            set_state(transition.to);
            return;
        }
    }
}

bool StateMachine::leads_from_here(const Transition& transition) const {
    return transition.from.empty() ? transition.to != state_ : transition.from == state_;
}

void StateMachine::require_state(const std::string& state) const {
    if (std::find(states_.begin(), states_.end(), state) == states_.end()) {
        throw Error{'"' + state + R"(" is not among "states", which has )" + Value{states_}.text()};
    }
}

void StateMachine::check(const Transition& transition) const {
    require_state(transition.to);
    if (!transition.from.empty()) {
        require_state(transition.from);
    }
    if (transition.on.empty()
            ? !transition.when.is_null() || (!transition.after && transition.condition.empty())
            : transition.after.has_value()) {
        throw Error{"the transition to \"" + transition.to +
                    R"(" needs either "on", with or without "when", or "after", or "if")"};
    }
}

void StateMachine::check_sources(Findings& findings) const {
    for (const ext::Trigger& trigger : triggers_) {
        trigger.check(*this, findings, "transitions");
    }
}

void StateMachine::check_names(Findings& findings) const {
    for (const Transition& transition : transitions_) {
        if (!transition.on.empty()) {
            findings.check_names(*world().message(transition.on).type(), transition.when,
                                 "transitions");
        }
    }
}

void StateMachine::listen_to_all() {
    for (; !listeners_.empty(); listeners_.pop_back()) {
        listeners_.back().cancel();
    }
    for (auto each = transitions_.begin(); each != transitions_.end(); ++each) {
        const auto same = [&](const Transition& earlier) { return earlier.on == each->on; };
        if (!each->on.empty() && std::none_of(transitions_.begin(), each, same)) {
            listeners_.push_back(listen<&StateMachine::hear>(actor(), each->on));
        }
    }
}

}  // namespace troupe

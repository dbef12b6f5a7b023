// The descriptions of a procedure's messages, steps and rules.

#include "names.hpp"

namespace troupe::training {
namespace {

template <class T>
void describe_entry(StructType<T>& type, NameList names, const char* prompt, const char* sound) {
    type.field("name", &T::name, {.names = names, .declares = true})
        .field("prompt", &T::prompt, {.doc = prompt})
        .field("sound", &T::sound, {.doc = sound})
        .field("from", &T::from,
               {.doc = "The actor that gets the `on` message; by default, the procedure's own"})
        .field("on", &T::on, {.doc = "The message to wait for"})
        .field("when", &T::when, {.doc = "Field values that the `on` message must have"})
        .field("using", &T::uses,
               {.doc = R"(Names for `if`, each with an address such as "/valve:Turnable.angle")"})
        .field("if", &T::condition,
               {.doc = "An expression that must hold; with no `on`, it is what to wait for"});
}

}  // namespace

void Procedure::Step::describe(StructType<Step>& type) {
    type.name("ProcedureStep");
    describe_entry(type, step_names, "What to do: a text, or a key of `@text`",
                   "Played as this becomes the current step");
    type.field("group", &Step::group,
               {.doc = "Neighbouring steps with the same group may be done in any order"})
        .field("highlight", &Step::highlight, {.doc = "Outlined while the step is open"})
        .field("hint", &Step::hint, {.doc = "Further help: a text, or a key of `@text`"})
        .field("hint_after", &Step::hint_after,
               {.doc = "The seconds without progress after which the hint is given", .min = 0});
}

void Procedure::Rule::describe(StructType<Rule>& type) {
    type.name("ProcedureRule");
    describe_entry(type, rule_names, "Becomes the procedure's `warning`: a text, or a key",
                   "Played when the rule is broken");
    type.field("after", &Rule::after,
               {.doc = "The rule applies only once this step is done", .names = step_names})
        .field("before", &Rule::before,
               {.doc = "The rule applies only until this step is done", .names = step_names});
}

void StartProcedure::describe(MessageType<StartProcedure>& type) {
    type.name("StartProcedure").doc("Begins a Procedure, or begins it again.");
}

void StepStarted::describe(MessageType<StepStarted>& type) {
    type.name("StepStarted")
        .doc("A step of a Procedure is now open. The steps of a group open together.")
        .field("step", &StepStarted::step, {.names = step_names});
}

void StepHinted::describe(MessageType<StepHinted>& type) {
    type.name("StepHinted")
        .doc("A Procedure has given its current step's hint.")
        .field("step", &StepHinted::step, {.names = step_names});
}

void StepDone::describe(MessageType<StepDone>& type) {
    type.name("StepDone")
        .milestone(Milestone::progress)
        .doc("A step of a Procedure has been done.")
        .field("step", &StepDone::step, {.names = step_names})
        .field("seconds", &StepDone::seconds, {.doc = "The time since the step before was done"});
}

void Mistake::describe(MessageType<Mistake>& type) {
    type.name("Mistake")
        .milestone(Milestone::mistake)
        .doc("A rule of a Procedure has been broken.")
        .field("rule", &Mistake::rule, {.names = rule_names})
        .field("step", &Mistake::step, {.doc = "The current step", .names = step_names});
}

void ProcedureDone::describe(MessageType<ProcedureDone>& type) {
    type.name("ProcedureDone")
        .milestone(Milestone::progress)
        .doc("Every step of a Procedure has been done.")
        .field("seconds", &ProcedureDone::seconds)
        .field("mistakes", &ProcedureDone::mistakes)
        .field("hints", &ProcedureDone::hints, {.doc = "How many hints were given"})
        .field("broken", &ProcedureDone::broken, {.doc = "The rule of each mistake, in order"})
        .field("times", &ProcedureDone::times, {.doc = "Each step's seconds, by its name"});
}

}  // namespace troupe::training

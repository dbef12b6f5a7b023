#include "names.hpp"

#include <troupe/behaviours/highlight.hpp>
#include <troupe/behaviours/text.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/sharing.hpp>
#include <troupe/ext/text.hpp>
#include <troupe/ext/worlds.hpp>
#include <troupe/visuals/visuals.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace troupe::training {
namespace {

template <class T>
std::vector<std::string> names_of(const std::vector<T>& entries) {
    std::vector<std::string> names;
    std::ranges::transform(entries, std::back_inserter(names), &T::name);
    return names;
}

/// A sum of steps has digits that mean nothing in a result.
double to_milliseconds(double seconds) {
    return std::round(seconds * 1000) / 1000;
}

/// The name in quotes and a suggestion, unless it is empty or known.
std::optional<std::string> unknown(const std::string& name, const std::vector<std::string>& known) {
    if (name.empty() || std::ranges::count(known, name) > 0) {
        return std::nullopt;
    }
    return '"' + name + '"' +
           ext::suggestion(name, std::vector<std::string_view>{known.begin(), known.end()});
}

/// A text with a space in it is meant to be shown as it is.
void check_key(World& world, const std::string& key, const char* property, Findings& findings) {
    const std::vector<std::string> keys = text::Text::keys(world, {}).value();
    if (const auto fault = unknown(key, keys);
        fault && !keys.empty() && key.find(' ') == std::string::npos) {
        findings.warn("no catalog of @text has the key " + *fault, property);
    }
}

}  // namespace

std::optional<std::vector<std::string>> step_names(World& /*world*/, Actor actor) {
    const auto* procedure = actor.get<Procedure>();
    return procedure == nullptr ? std::nullopt : std::optional{names_of(procedure->steps())};
}

std::optional<std::vector<std::string>> rule_names(World& /*world*/, Actor actor) {
    const auto* procedure = actor.get<Procedure>();
    return procedure == nullptr ? std::nullopt : std::optional{names_of(procedure->rules())};
}

void Procedure::describe(BehaviourType<Procedure>& type) {
    const auto shown = [](std::string_view doc) {
        return FieldOptions{.doc = doc, .published = true, .replicated = true};
    };
    type.name("Procedure")
        .doc("Leads a trainee through steps, and counts the times and the mistakes.")
        .needs<Visuals>()
        .needs<text::Text>()
        .property("steps", &Procedure::steps, &Procedure::set_steps, {.doc = "In their order"})
        .property("rules", &Procedure::rules, &Procedure::set_rules,
                  {.doc = "What counts as a mistake"})
        .property("autostart", &Procedure::autostart,
                  {.doc = "If false, the procedure waits for StartProcedure"})
        .state("stage", &Procedure::stage_, shown("Whether it has begun, and whether it has ended"))
        .state("step", &Procedure::step_, shown("The first step that is not done, if any"))
        .state("open", &Procedure::open_, shown("The steps that can be done now"))
        .state("prompt", &Procedure::prompt_, shown("The current step's prompt"))
        .state("hint", &Procedure::hint_, shown("The current step's hint, once it is due"))
        .state("warning", &Procedure::warning_,
               shown("The prompt of the last mistake, until a step is done"))
        .state("seconds", &Procedure::seconds_, shown("The time that it has run"))
        .state("times", &Procedure::times_, shown("The seconds of each step that is done"))
        .state("mistakes", &Procedure::mistakes_, shown("How many mistakes have been made"))
        .state("broken", &Procedure::broken_, shown("The rule of each mistake, in order"))
        .state("hints", &Procedure::hints_, shown("How many hints have been given"))
        .state("lap", &Procedure::lap_)
        .state("holding", &Procedure::holding_)
        .state("listeners", &Procedure::listeners_)
        .state("step_sources", &Procedure::step_sources_)
        .state("rule_sources", &Procedure::rule_sources_)
        .handles<&Procedure::begin>()
        .listens<&Procedure::hear>()
        .checks<&Procedure::check>()
        .sends<StepStarted, StepHinted, StepDone, Mistake, ProcedureDone>();
    type.diagram({.nodes = "steps", .active = "open", .is_sequence = true})
        .diagram({.nodes = "rules", .active = "broken"});
}

template <class T>
void Procedure::compile(const std::vector<T>& entries, std::vector<ext::Trigger>& triggers,
                        std::vector<Actor>& sources) const {
    const std::string kind = std::is_same_v<T, Step> ? "step" : "rule";
    std::vector<ext::Trigger> made;
    std::vector<Actor> found;
    for (const T& entry : entries) {
        if (entry.name.empty()) {
            throw Error{kind + ' ' + std::to_string(made.size() + 1) + R"( needs a "name")"};
        }
        try {
            if (std::ranges::count(entries, entry.name, &T::name) > 1) {
                throw Error{"another " + kind + " has the same name"};
            }
            if (entry.on.empty() && (entry.condition.empty() || !entry.when.is_null())) {
                throw Error{R"(it needs "on", with or without "when", or else "if")"};
            }
            made.emplace_back(*this, entry.on, entry.when, entry.uses, entry.condition, found);
        } catch (const Error& error) {
            throw Error{"the " + kind + " \"" + entry.name + "\": " + error.what()};
        }
    }
    triggers = std::move(made);
    sources = std::move(found);
}

void Procedure::set_steps(std::vector<Step> steps) {
    compile(steps, step_triggers_, step_sources_);
    steps_ = std::move(steps);
    std::erase_if(times_, [this](const auto& time) {
        return std::ranges::count(steps_, time.first, &Step::name) == 0;
    });
    if (started_ && !ext::is_replica(world(), actor())) {
        listen_to_all();
        advance();
    }
}

void Procedure::set_rules(std::vector<Rule> rules) {
    compile(rules, rule_triggers_, rule_sources_);
    rules_ = std::move(rules);
    if (started_) {
        listen_to_all();
    }
}

void Procedure::check_entry(const Entry& entry, bool is_step, const ext::Trigger& trigger,
                            Findings& findings) const {
    const char* property = is_step ? "steps" : "rules";
    const std::string prefix = (is_step ? "the step \"" : "the rule \"") + entry.name + "\": ";
    trigger.check(*this, findings, property, prefix);
    check_key(world(), entry.prompt, property, findings);
    if (entry.on.empty()) {
        return;
    }
    const meta::MessageDescription& on = ext::message_named(world(), entry.on);
    findings.check_names(on, entry.when, property, entry.from);
    // An actor of the scene may get any message from a pointer, a projectile or a script, but a
    // name in a message shows where it belongs.
    const Actor receiver = entry.from ? entry.from : actor();
    const bool is_telling = !entry.from || std::ranges::any_of(on.fields, &meta::Field::names);
    if (is_telling && !findings.may_get(receiver, on)) {
        findings.warn(prefix + "nothing sends " + entry.on + " to " + receiver.path() +
                          R"(; name the actor that gets it in "from")",
                      property);
    }
}

void Procedure::check(Findings& findings) const {
    if (steps_.empty()) {
        findings.warn(R"(a Procedure needs "steps")");
    }
    for (std::size_t index = 0; index < steps_.size(); ++index) {
        check_entry(steps_[index], true, step_triggers_[index], findings);
        check_key(world(), steps_[index].hint, "steps", findings);
    }
    for (std::size_t index = 0; index < rules_.size(); ++index) {
        const Rule& rule = rules_[index];
        const std::string prefix = "the rule \"" + rule.name + "\": ";
        check_entry(rule, false, rule_triggers_[index], findings);
        for (const std::string& step : {rule.after, rule.before}) {
            if (const auto fault = unknown(step, names_of(steps_))) {
                findings.error(prefix + "there is no step named " + *fault, "rules");
            }
        }
        if (!rule.after.empty() && rule.after == rule.before) {
            findings.warn(prefix + R"(it never applies, since "after" and "before" are one step)",
                          "rules");
        }
    }
}

void Procedure::start() {
    started_ = true;
    outlines_.show(*this, [this](const glm::mat4& /*world*/, DrawList& list) {
        for (const Step& step : steps_) {
            if (is_open(step) && (enabled || ext::runs_elsewhere(*this))) {
                for (const Actor each : step.highlight) {
                    visuals::Highlight::add(each, visuals::Highlight::default_color, outlines_,
                                            list);
                }
            }
        }
    });
    if (!restored()) {
        listen_to_all();
        if (autostart && !ext::is_replica(world(), actor())) {
            begin({});
        }
    }
}

void Procedure::stop() {
    outlines_.withdraw();
}

void Procedure::listen_to_all() {
    for (const Ticket& listener : std::exchange(listeners_, {})) {
        listener.cancel();
    }
    std::set<std::pair<Actor, const meta::MessageDescription*>> heard;
    const auto listen_for = [&](const Entry& entry) {
        const Actor source = entry.from == Actor{} ? actor() : entry.from;
        if (!entry.on.empty() &&
            heard.emplace(source, &ext::message_named(world(), entry.on)).second) {
            listeners_.push_back(listen<&Procedure::hear>(source, entry.on));
        }
    };
    std::ranges::for_each(steps_, listen_for);
    std::ranges::for_each(rules_, listen_for);
}

void Procedure::begin(const StartProcedure& /*message*/) {
    stage_ = Stage::running;
    seconds_ = lap_ = 0;
    mistakes_ = hints_ = 0;
    step_ = hint_ = warning_ = "";
    open_ = broken_ = holding_ = {};
    times_.clear();
    advance();
}

void Procedure::update(float dt) {
    if (stage_ != Stage::running) {
        return;
    }
    seconds_ += dt;
    notice({});
    warn_if_stuck();
    const auto current = std::ranges::find(steps_, step_, &Step::name);
    if (current != steps_.end() && hint_.empty() && !current->hint.empty() &&
        to_milliseconds(seconds_ - lap_) >= current->hint_after) {
        hint_ = current->hint;
        ++hints_;
        actor().send(StepHinted{step_});
    }
}

void Procedure::hear(const AnyMessage& message) {
    if (stage_ == Stage::running) {
        notice(message);
    }
}

bool Procedure::is_for(const Entry& entry, const AnyMessage& message) const {
    return message.type() == nullptr ? entry.on.empty()
                                     : sender() == (entry.from == Actor{} ? actor() : entry.from);
}

bool Procedure::is_open(const Step& step) const {
    return std::ranges::count(open_, step.name) > 0;
}

void Procedure::notice(const AnyMessage& message) {
    notice_mistakes(message);
    for (std::size_t index = 0; index < steps_.size(); ++index) {
        if (const Step& step = steps_[index];
            is_open(step) && is_for(step, message) &&
            step_triggers_[index].fires(*this, message, step_sources_)) {
            complete(step);
            return;
        }
    }
}

void Procedure::notice_mistakes(const AnyMessage& message) {
    for (std::size_t index = 0; index < rules_.size(); ++index) {
        const Rule& rule = rules_[index];
        if (!is_for(rule, message)) {
            continue;
        }
        const bool is_broken = (rule.after.empty() || is_done(rule.after)) &&
                               !is_done(rule.before) &&
                               rule_triggers_[index].fires(*this, message, rule_sources_);
        const bool was_broken = std::erase(holding_, rule.name) > 0;
        if (is_broken && rule.on.empty()) {
            holding_.push_back(rule.name);
        }
        if (is_broken && !was_broken) {
            ++mistakes_;
            broken_.push_back(rule.name);
            warning_ = rule.prompt;
            play(rule);
            actor().send(Mistake{rule.name, step_});
        }
    }
}

void Procedure::warn_if_stuck() {
    for (std::size_t index = 0; index < steps_.size(); ++index) {
        const Step& step = steps_[index];
        if (!is_open(step) || std::ranges::count(stuck_, step.name) > 0) {
            continue;
        }
        if (const std::string path = step_triggers_[index].lost_source(step_sources_);
            !path.empty()) {
            stuck_.push_back(step.name);
            world().log(Severity::warning,
                        actor().path() + ": the step \"" + step.name +
                            "\" can never be done, since " + path +
                            R"( is gone; wait for its message with "on" instead)");
        }
    }
}

void Procedure::complete(const Step& step) {
    const double seconds = to_milliseconds(seconds_ - std::exchange(lap_, seconds_));
    times_[step.name] = seconds;
    warning_.clear();
    actor().send(StepDone{step.name, seconds});
    advance();
}

void Procedure::advance() {
    if (stage_ != Stage::running) {
        return;
    }
    const auto first =
        std::ranges::find_if(steps_, [this](const Step& step) { return !is_done(step.name); });
    const std::vector<std::string> before = std::exchange(open_, {});
    for (auto step = first;
         step != steps_.end() &&
         (step == first || (!step->group.empty() && step->group == first->group));
         ++step) {
        if (!is_done(step->name)) {
            open_.push_back(step->name);
            if (std::ranges::count(before, step->name) == 0) {
                actor().send(StepStarted{step->name});
            }
        }
    }
    const Step current = first == steps_.end() ? Step{} : *first;
    prompt_ = current.prompt;
    if (std::exchange(step_, current.name) != current.name) {
        hint_.clear();
        play(current);
    }
    // A procedure with no steps is still to be given some.
    if (first == steps_.end() && !steps_.empty()) {
        stage_ = Stage::done;
        Value::Map times;
        for (const Step& step : steps_) {
            times.emplace_back(step.name, times_.at(step.name));
        }
        actor().send(
            ProcedureDone{to_milliseconds(seconds_), mistakes_, hints_, broken_, std::move(times)});
    }
}

void Procedure::play(const Entry& entry) const {
    if (entry.sound.path.empty()) {
        return;
    }
    // A world without the audio module is silent.
    if (const Actor player = actor().has("Sound") ? actor() : world().find("@audio")) {
        player.send(world().message("PlaySound", Value::Map{{"file", entry.sound.path}}));
    }
}

}  // namespace troupe::training

#include "lanes/company.hpp"

#include <troupe/scene/scene.hpp>

#include <utility>

namespace troupe::test {
namespace {

void append(std::string& journal, const std::string& text) {
    journal += (journal.empty() ? "" : " ") + text;
}

unsigned each_thread_count() {
    unsigned threads = 0;
    SUBCASE("on one thread") {
        threads = 1;
    }
    SUBCASE("on four threads") {
        threads = 4;
    }
    return threads;
}

WorldOptions options_of(Company& company, WorldOptions options) {
    options.threads = company.threads;
    options.log = [&company](Severity, std::string_view text) {
        company.log.append(text).append("\n");
        company.loggers.push_back(std::this_thread::get_id());
    };
    return options;
}

}  // namespace

void Line::describe(MessageType<Line>& type) {
    type.name("Line").field("text", &Line::text);
}

void Extra::describe(BehaviourType<Extra>& type) {
    type.name("Extra")
        .property("shown", &Extra::shown, {.published = true})
        .property("secret", &Extra::secret)
        .handles<&Extra::hear>()
        .listens<&Extra::overhear>()
        .listens<&Extra::mourn>();
}

void Extra::update(float /*dt*/) {
    if (cue) {
        std::exchange(cue, {})();
    }
}

void Extra::hear(const Line& line) {
    append(journal, line.text);
    if (on_line) {
        on_line(line);
    }
}

void Extra::overhear(const Line& line) {
    append(journal, "~" + line.text);
}

void Extra::mourn(const Destroyed& death) {
    append(journal, death.actor.alive() ? "mourns-the-living" : "mourns");
}

void Prompter::describe(SubsystemType<Prompter>& type) {
    type.name("prompter").property("book", &Prompter::book).handles<&Prompter::hear>();
}

void Prompter::start() {
    ++starts;
    world().log(Severity::info, "the prompter starts");
}

void Prompter::note(const std::string& text) {
    write([this, text] { append(book, text); });
}

void Prompter::hear(const Line& line) {
    append(book, line.text);
    if (on_line) {
        on_line(line);
    }
}

Company::Company(WorldOptions options)
    : threads{each_thread_count()},
      world{stock_registry().add<Extra, Prompter>(), options_of(*this, std::move(options))} {}

Actor Company::cast(const std::string& name, const std::string& lane) {
    return world.spawn<Extra>({.name = name, .lane = lane.empty() ? name : lane});
}

void Company::load(std::string_view scene) {
    load_scene(world, write("scene.json", scene).string());
}

void Company::act(Actor actor, std::function<void()> deed) {
    extra(actor).cue = std::move(deed);
    world.step();
}

Extra& extra(Actor actor) {
    auto* found = actor.get<Extra>();
    if (found == nullptr) {
        throw Error{"the test's actor has no Extra"};
    }
    return *found;
}

std::string take(Actor actor) {
    return std::exchange(extra(actor).journal, {});
}

std::string error_of(const std::function<void()>& deed) {
    try {
        deed();
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

}  // namespace troupe::test

#include <troupe/behaviours/magazine.hpp>

namespace troupe {

void Emptied::describe(MessageType<Emptied>& type) {
    type.name("Emptied").doc("The magazine's last round has been fired.");
}

void Magazine::describe(BehaviourType<Magazine>& type) {
    type.name("Magazine")
        .doc("Blocks Fire messages once the rounds are spent, until a Reload.")
        .needs<Weapon>()
        .property("capacity", &Magazine::capacity, {.doc = "Rounds when full"})
        .property(
            "reload_seconds", &Magazine::reload_seconds,
            {.doc = "Seconds from running empty to an automatic reload; null for none", .min = 0})
        .state("rounds", &Magazine::rounds, &Magazine::set_rounds,
               {.doc = "Rounds left", .replicated = true})
        .state("reloading", &Magazine::reloading_, {.doc = "The pending automatic Reload"})
        .wraps<&Magazine::fire>()
        .handles<&Magazine::reload>()
        .sends<Emptied>();
}

void Magazine::fire(Fire& shot, Next<Fire> next) {
    if (rounds() == 0 || !next(shot)) {
        return;
    }
    ++spent_;
    if (rounds() == 0) {
        actor().send(Emptied{});
        if (reload_seconds) {
            reloading_ = actor().send_after(*reload_seconds, Reload{});
        }
    }
}

void Magazine::reload(const Reload& /*reload*/) {
    spent_ = 0;
    reloading_.cancel();
}

}  // namespace troupe

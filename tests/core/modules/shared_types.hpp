#pragma once

// Types that the test program and its modules each compile for themselves.

#include <troupe/core.hpp>

namespace troupe::test {

struct Knock {
    int answer = 0;

    static void describe(MessageType<Knock>& type) {
        type.name("Knock").field("answer", &Knock::answer);
    }
};

struct Door : Behaviour {
    int number = 10;

    static void describe(BehaviourType<Door>& type) {
        type.name("Door").property("number", &Door::number).handles<&Door::knock>();
    }

    void knock(Knock& message) const { message.answer = number; }
};

}  // namespace troupe::test

#pragma once

#include <troupe/troupe.hpp>

struct Kick {
    static void describe(troupe::MessageType<Kick>& type) { type.name("Kick"); }
};

struct Landed {
    static void describe(troupe::MessageType<Landed>& type) { type.name("Landed"); }
};

class Hop : public troupe::Behaviour {
public:
    float speed = 5;

    static void describe(troupe::BehaviourType<Hop>& type);

    void update(float dt) override;

private:
    void kick(const Kick& kick);

    float height_ = 0;
    float velocity_ = 0;
};

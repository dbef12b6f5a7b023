// A game's own types, with names that Troupe's modules use too.

#include <troupe/troupe.hpp>

namespace {

struct PlaySound {
    int note = 0;

    static void describe(troupe::MessageType<PlaySound>& type) {
        type.name("PlaySound").field("note", &PlaySound::note);
    }
};

class Audio : public troupe::Subsystem {
public:
    int last_note = 0;

    static void describe(troupe::SubsystemType<Audio>& type) {
        type.name("audio").property("last_note", &Audio::last_note).handles<&Audio::play>();
    }

private:
    void play(const PlaySound& message) { last_note = message.note; }
};

class Sound : public troupe::Behaviour {
public:
    int note = 0;

    static void describe(troupe::BehaviourType<Sound>& type) {
        type.name("Sound").needs<Audio>().property("note", &Sound::note);
    }

    void start() override { world().find("@audio").send(PlaySound{note}); }
};

}  // namespace

TROUPE_MODULE(namesakes, registry) {
    registry.add<Sound>();
}

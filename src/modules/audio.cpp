#include <troupe/audio/audio.hpp>
#include <troupe/core/module.hpp>

TROUPE_MODULE(audio, registry) {
    troupe::add_audio(registry);
}

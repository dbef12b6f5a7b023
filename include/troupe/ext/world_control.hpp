#pragma once

#include <troupe/core/compiler.hpp>
#include <troupe/scene/world_control.hpp>

namespace troupe::ext {

/// The subsystem `@world`.
class TROUPE_API WorldControl final : public Subsystem {
public:
    static void describe(SubsystemType<WorldControl>& type);

private:
    [[nodiscard]] bool paused() const;
    void set_paused(bool paused);
    void load(const LoadScene& message);
    void save_game(const SaveGame& message);
    void load_game(const LoadGame& message);
    void pause(const Pause& message);
    void quit(const Quit& message);
    template <class Answer>
    void announce(const Answer& answer);
};

}  // namespace troupe::ext

#pragma once

#include <troupe/core/describe.hpp>

namespace troupe::ext {

/// Names a member of a struct of settings, for `WithSettings::add`.
template <auto Member>
struct Setting {};

/// A base class for a behaviour with many properties that must react whenever one changes. The
/// properties are the members of `Settings`, and every write goes through `Self::set_settings`.
template <class Self, class Settings>
class WithSettings : public Behaviour {
public:
    [[nodiscard]] const Settings& settings() const { return settings_; }

protected:
    template <class F, F Settings::* Member>
    static void add(BehaviourType<Self>& type, Setting<Member> /*member*/, const char* name,
                    const FieldOptions& options) {
        type.property(name, &WithSettings::get<F, Member>, &WithSettings::set<F, Member>, options);
    }

    void keep(Settings settings) { settings_ = std::move(settings); }

private:
    friend Self;
    WithSettings() = default;

    template <class F, F Settings::* Member>
    [[nodiscard]] F get() const {
        return settings_.*Member;
    }

    template <class F, F Settings::* Member>
    void set(F value) {
        Settings wanted = settings_;
        wanted.*Member = std::move(value);
        static_cast<Self&>(*this).set_settings(std::move(wanted));
    }

    Settings settings_;
};

}  // namespace troupe::ext

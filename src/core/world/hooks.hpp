#pragma once

#include "core/catalog.hpp"
#include "core/signal.hpp"
#include "core/tree_hooks.hpp"

#include <troupe/ext/hooks.hpp>

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <vector>

namespace troupe::core {

/// The hooks of <troupe/ext/hooks.hpp>.
class Hooks {
public:
    explicit Hooks(Engine& engine) : engine_{engine} {}

    /// Calls the listeners, and logs what they throw. The caller must settle afterwards.
    template <class... Arguments>
    void emit(const Signal<Arguments...>& signal, std::type_identity_t<Arguments>... arguments) {
        if (!signal.empty()) [[unlikely]] {
            const Scope scope{engine_};
            signal.emit(
                [&](const std::string& label) { report_exception(label, subject(arguments...)); },
                arguments...);
        }
    }
    void reach(ext::StepStage stage);
    void report_enabled_changes();
    /// Call this between steps.
    void forget_disconnected();

    std::array<Signal<>, static_cast<std::size_t>(ext::StepStage::end) + 1> stages;
    Signal<Actor, const AnyMessage&> input;
    Signal<Actor, bool> created;
    Signal<Actor> destroyed;
    Signal<Actor> reparented;
    Signal<Actor> relabelled;
    Signal<Actor, bool> dormancy;
    /// By the name of the type that is watched.
    std::map<std::string, std::pair<const Type*, Signal<Behaviour&>>> enabled;
    Signal<> before_types_change;
    Signal<> after_types_change;
    std::vector<TreeListener*> tree;

private:
    /// No behaviour starts or stops while a scope exists.
    class Scope {
    public:
        explicit Scope(Engine& engine);
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

    private:
        Lane& lane_;
    };

    /// The actor that a hook's call is about.
    static Actor subject() { return {}; }
    static Actor subject(Actor actor, const auto&... /*rest*/) { return actor; }
    static Actor subject(const Behaviour& behaviour) { return behaviour.actor(); }

    void report_exception(const std::string& label, Actor actor);

    Engine& engine_;
};

}  // namespace troupe::core

// Lets a test end a run in a window from the keyboard, after the keys before it have arrived.

#include <troupe/behaviours/input.hpp>
#include <troupe/core.hpp>

namespace {

class QuitOnAction : public troupe::Behaviour {
public:
    static void describe(troupe::BehaviourType<QuitOnAction>& type) {
        type.name("QuitOnAction").handles<&QuitOnAction::act>();
    }

private:
    void act(const troupe::Action& action) {
        if (action.name == "quit") {
            world().quit();
        }
    }
};

}  // namespace

TROUPE_MODULE(quit, registry) {
    registry.add<QuitOnAction>();
}

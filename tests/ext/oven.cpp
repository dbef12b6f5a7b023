#include "ext/oven.hpp"

namespace troupe::test {

using meta::Kind;

ext::MessageBuilder heat_message() {
    return ext::MessageBuilder{"Heat"}.doc("Warms an oven.").field("amount", Kind::real, 1);
}

ext::BehaviourBuilder bare_oven() {
    return ext::BehaviourBuilder{"Oven"}.doc("Gets warmer.");
}

ext::BehaviourBuilder oven() {
    return bare_oven()
        .property("gain", Kind::real, 1, {.doc = "Multiplies all heat", .min = 0})
        .state("degrees", Kind::real, 20, {.published = true, .replicated = true})
        .handles("Heat", [](const ext::Instance& self, const ext::Fields& heat) {
            const double added = heat.get("amount").as<double>() * self.get("gain").as<double>();
            self.set("degrees", self.get("degrees").as<double>() + added);
        });
}

ext::BehaviourBuilder damper() {
    return ext::BehaviourBuilder{"Damper"}.needs("Oven").wraps(
        "Heat", [](const ext::Instance& /*self*/, const ext::Fields& heat, const auto& next) {
            heat.set("amount", heat.get("amount").as<double>() / 2);
            next();
        });
}

}  // namespace troupe::test

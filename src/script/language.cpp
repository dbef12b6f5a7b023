#include <troupe/script/script.hpp>

#include "annotations.hpp"
#include "declarations.hpp"
#include "expressions.hpp"
#include "scripts.hpp"

namespace troupe {

namespace {

class Lua final : public ext::Language {
public:
    [[nodiscard]] ext::SharedExpression compile(
        const std::string& text, std::vector<ext::Parameter> parameters,
        const meta::MessageDescription* message) const override {
        return script::compile_expression(text, std::move(parameters), message);
    }
    void load(std::span<const ext::ScriptFile> scripts, ext::ScriptFiles& files,
              const Limits& limits, Registry& types) const override {
        script::declare_types(scripts, files, limits, types);
    }
    [[nodiscard]] std::string annotations(const Registry& types) const override {
        return script::annotations_for(types);
    }
};

}  // namespace

void add_scripts(Registry& registry) {
    static const Lua lua;
    registry.add<script::Scripts>();
    ext::set_language(registry, lua);
}

}  // namespace troupe

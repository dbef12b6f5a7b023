#include <troupe/ext/trigger.hpp>

#include <troupe/core/world.hpp>
#include <troupe/ext/actors.hpp>
#include <troupe/ext/fields.hpp>
#include <troupe/ext/language.hpp>
#include <troupe/ext/worlds.hpp>

#include <algorithm>

namespace troupe::ext {
namespace {

std::string no_actor_at(const std::string& path) {
    return "there is no actor at \"" + path + '"';
}

}  // namespace

Trigger::Trigger(const Behaviour& owner, const std::string& on, Value when,
                 const std::map<std::string, std::string>& uses, const std::string& condition,
                 std::vector<Actor>& sources)
    : on_{on}, use_count_{uses.size()}, first_source_{sources.size()} {
    const World& world = owner.world();
    const meta::MessageDescription* type = on.empty() ? nullptr : &message_named(world, on);
    std::vector<Parameter> names;
    for (const auto& [name, text] : uses) {
        const PropertyAddress address{text};
        names.push_back({name, &type_of_property(world, address.path, address.property)});
        named_.push_back({address.path, address.property});
    }
    if (type != nullptr) {
        CodeSource source{world};
        check_fields(*type, when, source);
    }
    const auto* fields = type == nullptr ? nullptr : std::get_if<Value::Map>(&when.data());
    for (const auto& [name, value] : fields == nullptr ? Value::Map{} : *fields) {
        const auto* path = std::get_if<std::string>(&value.data());
        if (path != nullptr && find_field(*type, name)->type->kind == meta::Kind::actor) {
            named_.push_back({*path, name});
        } else {
            // Read back from a message, the value has the form that it will be compared with.
            when_.emplace_back(name, world.message(on, Value::Map{{name, value}}).value(name));
        }
    }
    if (!condition.empty()) {
        condition_ = language_of(registry_of(world)).compile(condition, names, type);
    }
    for (const Source& source : named_) {
        sources.push_back(owner.actor().find(source.path));
    }
}

Actor Trigger::find(const Behaviour& owner, std::size_t index, std::vector<Actor>& sources) const {
    // An actor that did not exist when the trigger was made may exist by now.
    sources.resize(std::max(sources.size(), first_source_ + named_.size()));
    Actor& source = sources[first_source_ + index];
    source = source != Actor{} ? source : owner.actor().find(named_[index].path);
    return source;
}

bool Trigger::fires(const Behaviour& owner, const AnyMessage& message,
                    std::vector<Actor>& sources) const {
    const auto differs = [&message](const auto& field) {
        return message.value(field.first) != field.second;
    };
    if (message.type() != (on_.empty() ? nullptr : &message_named(owner.world(), on_)) ||
        std::ranges::any_of(when_, differs)) {
        return false;
    }
    for (std::size_t index = use_count_; index < named_.size(); ++index) {
        const Actor wanted = find(owner, index, sources);
        if (wanted == Actor{} || message.value(named_[index].name).as<Actor>() != wanted) {
            return false;
        }
    }
    std::vector<Value> values;
    for (std::size_t index = 0; index < use_count_; ++index) {
        const Actor source = find(owner, index, sources);
        if (source == Actor{}) {
            throw Error{no_actor_at(named_[index].path)};
        }
        if (!source) {
            return false;
        }
        values.push_back(source.value(named_[index].name));
    }
    return !condition_ || condition_->holds(owner.world(), {owner.actor(), message.type(),
                                                            message.data(), values});
}

std::string Trigger::lost_source(const std::vector<Actor>& sources) const {
    for (std::size_t index = 0; index < use_count_ && first_source_ + index < sources.size();
         ++index) {
        if (const Actor source = sources[first_source_ + index];
            source != Actor{} && !exists(source)) {
            return named_[index].path;
        }
    }
    return {};
}

void Trigger::check(const Behaviour& owner, Findings& findings, std::string_view property,
                    const std::string& prefix) const {
    for (std::size_t index = 0; index < named_.size(); ++index) {
        const auto& [path, name] = named_[index];
        const Actor source = owner.actor().find(path);
        if (!source && findings.placed()) {
            findings.error(prefix + no_actor_at(path), property);
        } else if (source && index < use_count_) {
            static_cast<void>(source.value(name));
            require_readable(owner.actor(), source, name);
        }
    }
}

}  // namespace troupe::ext

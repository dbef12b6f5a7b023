#include "fingerprint.hpp"

#include <troupe/core/value.hpp>
#include <troupe/ext/actors.hpp>

#include <bit>

namespace troupe::ui {

void Fingerprint::add_bytes(std::string_view bytes) {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    sum_ = (std::rotl(sum_, 23) * golden_ratio) ^ std::hash<std::string_view>{}(bytes);
}

void Fingerprint::add_value(const meta::FieldType& type, const void* value) {
    using enum meta::Kind;
    if (type.kind == string) {
        add_bytes(*static_cast<const std::string*>(value));
    } else if (type.kind == optional || type.kind == list || type.kind == map) {
        std::pair own{this, type.element};
        type.container.each(value, &own, [](void* context, std::string_view key, const void* item) {
            const auto [self, element] = *static_cast<decltype(own)*>(context);
            self->add_bytes(key);
            self->add_value(*element, item);
        });
        add_bytes({});
    } else if (type.kind <= enumeration) {
        add_bytes({static_cast<const char*>(value), type.size});
    } else {
        add_bytes(Value{type, value}.text());
    }
}

void Fingerprint::add_fields(Behaviour* behaviour, bool with_state) {
    if (behaviour == nullptr) {
        return;
    }
    add(behaviour);
    for (const meta::Field& field : ext::type_of(*behaviour).fields) {
        if (field.address != nullptr && (with_state || !field.state)) {
            add_value(*field.type, field.address(field, behaviour));
        }
    }
}

}  // namespace troupe::ui

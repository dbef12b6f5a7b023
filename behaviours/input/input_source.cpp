#include <troupe/behaviours/input_source.hpp>
#include <troupe/ext/fields.hpp>

#include <bit>

namespace troupe {
namespace {

template <class E>
void add_names(std::vector<meta::Enumerator>& names) {
    for (const meta::Enumerator& each : ext::field_type_of<E>().enumerators()) {
        const InputSource source{static_cast<E>(each.value)};
        names.push_back({each.name, std::bit_cast<std::uint16_t>(source)});
    }
}

}  // namespace

std::variant<Button, PadAxis, MouseAxis> InputSource::decode() const {
    if (code_ >= first_mouse_axis) {
        return static_cast<MouseAxis>(code_ - first_mouse_axis);
    }
    if (code_ >= first_pad_axis) {
        return static_cast<PadAxis>(code_ - first_pad_axis);
    }
    return static_cast<Button>(code_);
}

std::span<const meta::Enumerator> ext::EnumTraits<InputSource>::names() {
    static const std::vector<meta::Enumerator> names = [] {
        std::vector<meta::Enumerator> all;
        add_names<Button>(all);
        add_names<PadAxis>(all);
        add_names<MouseAxis>(all);
        return all;
    }();
    return names;
}

}  // namespace troupe

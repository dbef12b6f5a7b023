#include "shadow.hpp"

#include "values.hpp"

#include <algorithm>
#include <cstring>

namespace troupe::net {
namespace {

/// Returns whether the value differed from its copy.
bool copy_plain(const Layout::Slot& slot, Behaviour& holder, char* copy) {
    const meta::Field& field = *slot.field;
    alignas(std::max_align_t) std::array<char, Layout::largest_plain> own{};
    const void* value = own.data();
    if (field.address != nullptr) {
        value = field.address(field, &holder);
    } else {
        field.get(field, &holder, own.data());
    }
    if (std::memcmp(copy, value, slot.plain_size) == 0) {
        return false;
    }
    std::memcpy(copy, value, slot.plain_size);
    return true;
}

bool copy_other(const meta::Field& field, const Behaviour& holder, const Values& values,
                std::string& copy) {
    Value value = ext::read_field(field, &holder);
    if (auto* members = std::get_if<Value::Map>(&value.data());
        members != nullptr && !field.drifts && drifts(field)) {
        std::erase_if(*members, [&field](const auto& member) {
            return ext::find_field(field.type->structure(), member.first)->drifts;
        });
    }
    ByteWriter out;
    values.write(out, value);
    const bool differs = out.bytes != copy;
    copy = std::move(out.bytes);
    return differs;
}

}  // namespace

void Shadow::update(Actor actor, std::span<const std::size_t> muted, FieldTable& table,
                    const Values& values, Changes& changes) {
    const auto types = ext::types_of(actor);
    const bool is_new = types_ != types.data() || generation_ != table.generation();
    if (is_new) {
        types_ = types.data();
        generation_ = table.generation();
        layout_ = &table.layout_of(actor);
        plain_.assign(types.size() + layout_->plain_size, '\0');
        others_.assign(layout_->other_count, {});
    }
    changes.behaviours = is_new;
    changes.fields.clear();
    char* plain = plain_.data() + types.size();
    auto other = others_.begin();
    auto slot = layout_->slots.begin();
    for (std::size_t place = 0; place < types.size(); ++place) {
        Behaviour& holder = ext::behaviour_at(actor, place);
        const char enabled = holder.enabled || std::ranges::count(muted, place) > 0 ? 1 : 0;
        changes.behaviours = std::exchange(plain_[place], enabled) != enabled || changes.behaviours;
        for (; slot != layout_->slots.end() && slot->place == place; ++slot) {
            const bool differs = slot->plain_size > 0
                                     ? copy_plain(*slot, holder, plain)
                                     : copy_other(*slot->field, holder, values, *other++);
            plain += slot->plain_size;
            if ((differs && !slot->field->drifts) || is_new) {
                changes.fields.push_back(&*slot);
            }
        }
    }
}

}  // namespace troupe::net

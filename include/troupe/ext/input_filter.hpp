#pragma once

// Lets a module take input before the game sees it, as the controls of an interface do.

#include <troupe/behaviours/input_messages.hpp>
#include <troupe/core/compiler.hpp>
#include <troupe/ext/interfaces.hpp>
#include <troupe/xr/messages.hpp>

#include <optional>

namespace troupe::ext {

/// `@input` and `@xr` offer each input to the started subsystem that `provides` this interface. An
/// input that it `takes` drives no action, and reaches no behaviour, wire or listener. It may
/// instead change an input of `@input`, and let it pass. No lane is running during those calls.
class TROUPE_API InputFilter {
public:
    /// The world's filter, or null.
    [[nodiscard]] static InputFilter* of(World& world) {
        return find<InputFilter>(world, Start::no);
    }

    virtual bool takes(InputButton& change) = 0;
    virtual bool takes(InputText& typed) = 0;
    virtual bool takes(InputAxis& change) = 0;
    virtual bool takes(InputPointer& move) = 0;
    virtual bool takes(InputScroll& turn) = 0;
    virtual bool takes(InputClipboard& clipboard) = 0;
    virtual bool takes(const XrButton& change) = 0;
    virtual bool takes(const XrAxis& change) = 0;
    /// Everything that was held has been cancelled.
    virtual void release_all() = 0;

    // Any lane may call the rest.

    /// Whether the user needs a cursor, so that a captured mouse is let go.
    [[nodiscard]] virtual bool wants_cursor() const = 0;
    /// The distance at which the filter's own surface ends the ray of a hand's `Pointer`, or with
    /// no hand that of the mouse. Empty if the ray is the game's.
    [[nodiscard]] virtual std::optional<float> ray_end(std::optional<Hand> hand) const = 0;
    /// Whether that hand's stick is kept from moving the player.
    [[nodiscard]] virtual bool has_stick(Hand hand) const = 0;

protected:
    ~InputFilter() = default;
};

}  // namespace troupe::ext

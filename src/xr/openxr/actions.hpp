#pragma once

#include "openxr/runtime.hpp"
#include "profiles.hpp"

#include <troupe/core/world.hpp>

#include <array>
#include <map>

namespace troupe::openxr {

struct Action {
    Handle<::XrAction> handle;
    VendorBindingType type = VendorBindingType::bool_;
    /// The control of the generic controller that this action drives.
    std::optional<Control> control;
    /// The vendor binding's name, or empty for an action of the generic controller.
    std::string name;
    /// The paths that the action is bound to. Either every path is on a hand, or no path is.
    std::vector<VendorBindingPath> paths;

    [[nodiscard]] bool is_on(std::optional<Hand> hand) const;
};

/// The actions of the generic controller and of the vendor bindings, and where each is bound.
class Actions {
public:
    /// Throws `Error` for a vendor binding that the runtime refuses.
    Actions(const Runtime& runtime, const Xr& settings, World& world);

    [[nodiscard]] std::span<const Action> all() const { return actions_; }
    [[nodiscard]] std::vector<XrActionSet> sets() const;
    /// Returns `XR_NULL_PATH` if `hand` is empty.
    [[nodiscard]] XrPath path_of_hand(std::optional<Hand> hand) const;

private:
    void add(const std::string& set, std::string_view name, Action action);
    void add_generic(const GenericControl& generic, const Xr& settings);
    void add_vendor(const VendorBinding& binding, World& world);

    const Runtime& runtime_;
    std::array<XrPath, 2> hands_;
    std::map<std::string, Handle<XrActionSet>> sets_;
    std::vector<Action> actions_;
};

}  // namespace troupe::openxr

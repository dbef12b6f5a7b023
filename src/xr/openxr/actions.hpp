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
    /// The part of the generic controller that it drives.
    std::optional<Control> control;
    /// The vendor binding's; empty for one of the generic controller's own.
    std::string name;
    /// Where it is bound: all on hands, or none.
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
    /// The null path, for no hand.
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

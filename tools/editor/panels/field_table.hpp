#pragma once

#include "panels/field_controls.hpp"
#include "panels/slot.hpp"
#include "panels/workbench.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace troupe::editor {

using RowMenu = std::vector<std::pair<std::string, Workbench::Task>>;

struct FieldRow {
    std::string label{};
    std::string doc{};
    /// The row's key for `Workbench::refusal`.
    std::string where{};
    Slot slot{};
    /// Whether this file sets the value, in which case `revert` removes it.
    bool own = false;
    Workbench::Task revert{};
    std::string revert_doc{};
    /// The items of the right-click menu.
    RowMenu menu{};
    bool starts_open = false;
};

/// A table whose rows have a name and a control. The field's description alone decides the control.
class FieldTable {
public:
    explicit FieldTable(Workbench& bench) : bench_{bench} {}

    /// Draw the rows between these two calls, but only if `begin` returns true.
    static bool begin();
    static void end();

    void row(const FieldRow& row);
    void text_row(const std::string& label, const std::string& text, const std::string& doc,
                  const RowMenu& menu = {});
    /// Returns whether the button was pressed.
    static bool button_row(const std::string& label, const std::string& text,
                           const std::string& doc);
    /// Shows why the last edit at `where` was refused, if it was.
    void refusal(const std::string& where);

    [[nodiscard]] FieldControls& controls() { return controls_; }

private:
    [[nodiscard]] Slot with_draft(const FieldRow& row);
    void offer(const RowMenu& menu);
    void parts(const Slot& slot);
    void part(const std::string& label, const std::string& doc, const Slot& slot,
              const Workbench::Task& remove, const Workbench::Task& rename = {});
    void list_parts(const Slot& slot);
    void map_parts(const Slot& slot);
    void match_parts(const Slot& slot);
    void struct_parts(const Slot& slot);

    Workbench& bench_;
    FieldControls controls_{bench_};
    /// A list, map, struct or expression that was refused stays visible as a draft, because a new
    /// item may need several fields before it is valid, and an expression is long to type again.
    std::string draft_where_;
    Value draft_;
};

}  // namespace troupe::editor

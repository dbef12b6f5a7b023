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

struct FieldRow {
    std::string label{};
    std::string doc{};
    /// What `Workbench::refusal` knows it by.
    std::string where{};
    Slot slot{};
    /// This file gives the value, and `revert` takes it away.
    bool own = false;
    Workbench::Task revert{};
    std::string revert_doc{};
    /// For a right click.
    std::vector<std::pair<std::string, Workbench::Task>> menu{};
};

/// Rows of a name and a control, which depends on the field's description alone.
class FieldTable {
public:
    explicit FieldTable(Workbench& bench) : bench_{bench} {}

    /// Rows go between these, if `begin` says so.
    static bool begin();
    static void end();

    void row(const FieldRow& row);
    static void text_row(const std::string& label, const std::string& text, const std::string& doc);
    /// Says whether it was pressed.
    static bool button_row(const std::string& label, const std::string& text,
                           const std::string& doc);
    /// Why the last edit there was refused, if it was.
    void refusal(const std::string& where);

    [[nodiscard]] FieldControls& controls() { return controls_; }

private:
    [[nodiscard]] Slot with_draft(const FieldRow& row);
    void parts(const Slot& slot);
    void part(const std::string& label, const std::string& doc, const Slot& slot,
              const Workbench::Task& remove, const Workbench::Task& rename = {});
    void list_parts(const Slot& slot);
    void map_parts(const Slot& slot);
    void struct_parts(const Slot& slot);

    Workbench& bench_;
    FieldControls controls_{bench_};
    /// A list, map or struct that was refused stays on show, since a new item may need several
    /// fields before it is sound.
    std::string draft_where_;
    Value draft_;
};

}  // namespace troupe::editor

#pragma once

#include "json/syntax.hpp"

#include <cstddef>
#include <string>
#include <vector>

namespace troupe::editor {

using json::Patch;
using json::Splice;

[[nodiscard]] std::string patched(const std::string& text, const Patch& patch);
[[nodiscard]] Patch difference(const std::string& before, const std::string& after);

/// The steps that can be undone and redone. Only the bytes that each step changed are stored.
class UndoHistory {
public:
    /// During a gesture, the patch is added to the gesture's step.
    void record(std::string label, Patch patch);

    void begin_gesture();
    /// A gesture that leaves `text` unchanged records no step.
    void end_gesture(const std::string& text);
    void cancel_gesture(std::string& text);
    [[nodiscard]] bool in_gesture() const { return in_gesture_; }

    bool undo(std::string& text);
    bool redo(std::string& text);
    [[nodiscard]] std::string undo_label() const;
    [[nodiscard]] std::string redo_label() const;
    /// A number that no other step has, or 0 if there is no such step.
    [[nodiscard]] std::uint64_t undo_id() const { return done_.empty() ? 0 : done_.back().id; }
    [[nodiscard]] std::uint64_t redo_id() const { return undone_.empty() ? 0 : undone_.back().id; }

private:
    struct Step {
        std::string label;
        std::vector<Patch> patches;
        std::uint64_t id = 0;
    };

    static void revert(const Step& step, std::string& text);

    std::vector<Step> done_;
    std::vector<Step> undone_;
    Step gesture_;
    std::uint64_t last_id_ = 0;
    bool in_gesture_ = false;
};

}  // namespace troupe::editor

#include "document/undo_history.hpp"

#include <algorithm>
#include <utility>

namespace troupe::editor {
namespace {

enum class Direction : bool { forward, back };

/// Most edits are one splice, which needs no copy of the text.
void apply_patch(std::string& text, const Patch& patch, Direction direction) {
    if (patch.size() == 1) {
        const auto& [at, removed, inserted] = patch.front();
        const bool forward = direction == Direction::forward;
        text.replace(at, (forward ? removed : inserted).size(), forward ? inserted : removed);
    } else if (direction == Direction::forward) {
        text = patched(text, patch);
    } else {
        Patch inverse;
        std::size_t growth = 0;
        for (const Splice& splice : patch) {
            inverse.push_back({splice.at + growth, splice.inserted, splice.removed});
            growth += splice.inserted.size() - splice.removed.size();
        }
        text = patched(text, inverse);
    }
}

}  // namespace

std::string patched(const std::string& text, const Patch& patch) {
    std::string result;
    result.reserve(text.size() + (patch.empty() ? 0 : patch.front().inserted.size()));
    std::size_t from = 0;
    for (const Splice& splice : patch) {
        result.append(text, from, splice.at - from).append(splice.inserted);
        from = splice.at + splice.removed.size();
    }
    result.append(text, from);
    return result;
}

Patch difference(const std::string& before, const std::string& after) {
    Patch patch;
    std::size_t growth = 0;
    for (const auto& [at, removed, inserted] : base::differences(before, after)) {
        patch.push_back({at, before.substr(at, removed), after.substr(at + growth, inserted)});
        growth += inserted - removed;
    }
    return patch;
}

void UndoHistory::record(std::string label, Patch patch) {
    Step& step = in_gesture_ ? gesture_ : done_.emplace_back();
    if (step.patches.empty()) {
        step.label = std::move(label);
        step.id = ++last_id_;
    }
    step.patches.push_back(std::move(patch));
    if (!in_gesture_) {
        undone_.clear();
    }
}

void UndoHistory::begin_gesture() {
    in_gesture_ = true;
}

void UndoHistory::end_gesture(const std::string& text) {
    in_gesture_ = false;
    Step step = std::exchange(gesture_, {});
    if (step.patches.size() > 1) {
        std::string before = text;
        revert(step, before);
        if (before == text) {
            return;
        }
    }
    if (!step.patches.empty()) {
        done_.push_back(std::move(step));
        undone_.clear();
    }
}

void UndoHistory::cancel_gesture(std::string& text) {
    in_gesture_ = false;
    revert(std::exchange(gesture_, {}), text);
}

void UndoHistory::revert(const Step& step, std::string& text) {
    std::for_each(step.patches.rbegin(), step.patches.rend(),
                  [&](const Patch& patch) { apply_patch(text, patch, Direction::back); });
}

bool UndoHistory::undo(std::string& text) {
    end_gesture(text);
    if (done_.empty()) {
        return false;
    }
    revert(done_.back(), text);
    undone_.push_back(std::move(done_.back()));
    done_.pop_back();
    return true;
}

bool UndoHistory::redo(std::string& text) {
    end_gesture(text);
    if (undone_.empty()) {
        return false;
    }
    for (const Patch& patch : undone_.back().patches) {
        apply_patch(text, patch, Direction::forward);
    }
    done_.push_back(std::move(undone_.back()));
    undone_.pop_back();
    return true;
}

std::string UndoHistory::undo_label() const {
    return done_.empty() ? std::string{} : done_.back().label;
}

std::string UndoHistory::redo_label() const {
    return undone_.empty() ? std::string{} : undone_.back().label;
}

}  // namespace troupe::editor

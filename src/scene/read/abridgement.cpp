#include "read/abridgement.hpp"

#include "base/differences.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>

namespace troupe::scene {

/// Walks the old actors and the differences together, in the order of the text.
class Abridger {
public:
    Abridger(std::span<const base::Difference> differences, std::vector<Abridgement::Run>& runs)
        : left_{differences}, runs_{runs} {}

    void visit(const Blueprint& parent, std::uint32_t parent_at) {
        bool extends = false;
        for (const Child& child : parent.children) {
            if (child.span.size == 0) {
                continue;
            }
            const std::uint32_t at = parent_at + child.span.at;
            extends = !pass(at) && extends;
            if (!left_.empty() && left_.front().at < at + child.span.size) {
                extends = false;
                if (child.is_plain) {
                    visit(*child.blueprint, at);
                }
            } else if (std::exchange(extends, true)) {
                Abridgement::Run& run = runs_.back();
                run.children = {run.children.data(), &child + 1};
                run.span.size = at + growth_ + child.span.size - run.span.at;
            } else {
                runs_.push_back({&parent, {&child, 1}, {at + growth_, child.span.size}});
            }
        }
    }

private:
    /// Passes the differences that end by that offset, and returns whether there were any.
    bool pass(std::uint32_t at) {
        const std::size_t count = left_.size();
        for (; !left_.empty() && left_.front().at + left_.front().removed <= at;
             left_ = left_.subspan(1)) {
            growth_ += static_cast<std::uint32_t>(left_.front().inserted - left_.front().removed);
        }
        return left_.size() != count;
    }

    std::span<const base::Difference> left_;
    std::vector<Abridgement::Run>& runs_;
    /// It wraps round where the text has shrunk.
    std::uint32_t growth_ = 0;
};

std::unique_ptr<Abridgement> Abridgement::of(const Child& old, std::string_view before,
                                             const SourceText& after) {
    const std::string_view whole = after.text();
    const std::vector<base::Difference> differences = base::differences(before, whole);
    const std::uint32_t end = old.span.at + old.span.size;
    if (!differences.empty() && (differences.front().at <= old.span.at ||
                                 differences.back().at + differences.back().removed >= end)) {
        return nullptr;
    }
    auto made = std::make_unique<Abridgement>();
    Abridger{differences, made->runs_}.visit(*old.blueprint, old.span.at);
    if (made->runs_.empty()) {
        return nullptr;
    }
    std::string text;
    std::size_t from = 0;
    for (Run& run : made->runs_) {
        text.append(whole, from, run.span.at - from);
        run.mark = static_cast<std::uint32_t>(text.size());
        text += '0';
        from = run.span.at + run.span.size;
    }
    made->text_ = std::make_shared<SourceText>(after.file(), std::move(text.append(whole, from)));
    made->list_end_ = static_cast<std::uint32_t>(end + whole.size() - before.size());
    return made;
}

Span Abridgement::in_whole(Span abridged) const {
    const auto convert = [this](std::uint32_t offset) {
        const auto later = std::ranges::lower_bound(runs_, offset, {}, &Run::mark);
        if (later == runs_.begin()) {
            return offset;
        }
        const Run& run = *(later - 1);
        return run.span.at + run.span.size + (offset - run.mark - 1);
    };
    const std::uint32_t at = convert(abridged.at);
    return {at, convert(abridged.at + abridged.size) - at};
}

const Abridgement::Run* Abridgement::take(std::uint32_t mark) {
    const bool is_next = taken_ < runs_.size() && runs_[taken_].mark == mark;
    return is_next ? &runs_[taken_++] : nullptr;
}

bool Abridgement::is_read(const Child& roots) const {
    return taken_ == runs_.size() && roots.span.at + roots.span.size == list_end_;
}

bool insert_kept(Blueprint& parent, std::uint32_t parent_at, std::span<const KeptChildren> kept) {
    // Whether a child writes that name itself. Only names that prefabs give may be shared.
    boost::unordered_flat_map<std::string_view, bool> fresh;
    for (const Child& child : parent.children) {
        if (child.blueprint && !child.blueprint->name.empty()) {
            fresh[child.blueprint->name] |= child.blueprint->is_named;
        }
    }
    std::vector<Child> read = std::exchange<std::vector<Child>>(parent.children, {});
    parent.children.reserve(read.size() + kept.front().run->parent->children.size());
    auto next = read.begin();
    for (const auto& [run, place] : kept) {
        const auto until = read.begin() + static_cast<std::ptrdiff_t>(place);
        std::move(std::exchange(next, until), until, std::back_inserter(parent.children));
        const std::uint32_t shift = run->span.at - parent_at - run->children.front().span.at;
        // Only a root may have a lane.
        const bool has_moved = run->parent->written != parent.written;
        for (const Child& child : run->children) {
            const auto same = fresh.find(child.blueprint->name);
            if ((same != fresh.end() && (same->second || child.blueprint->is_named)) ||
                (has_moved && !child.blueprint->lane.empty())) {
                return false;
            }
            parent.children.emplace_back(child).span.at += shift;
        }
        if (run->parent != kept.front().run->parent) {
            return false;
        }
    }
    std::move(next, read.end(), std::back_inserter(parent.children));
    return true;
}

}  // namespace troupe::scene

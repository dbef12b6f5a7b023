#include "json/syntax.hpp"

#include "json/blanks.hpp"
#include "json/parser.hpp"

#include <algorithm>
#include <functional>

namespace troupe::json {
namespace {

constexpr std::string_view white = " \t\r\n";

[[noreturn]] void refuse_unsound() {
    throw Error{"the file is not sound JSON; mend it in a text editor first"};
}

/// These three take something off the front of `text`, and give it.
std::string_view take(std::string_view& text, std::size_t count) {
    const std::string_view taken = text.substr(0, count);
    text.remove_prefix(taken.size());
    return taken;
}

std::string_view take_blanks(std::string_view& text) {
    return take(text, text.size() - skip_blanks(text).size());
}

/// Takes the comments that end the line, if there are any.
std::string_view take_remark(std::string_view& text) {
    std::size_t end = 0;
    std::size_t next = text.find_first_not_of(" \t");
    while (next != std::string_view::npos && text[next] == '/') {
        end = next + comment_size(text.substr(next));
        next = text.find_first_not_of(" \t", end);
    }
    const bool ends_line =
        next != std::string_view::npos && (text[next] == '\r' || text[next] == '\n');
    return take(text, ends_line ? end : 0);
}

bool has_break(std::string_view blanks) {
    return blanks.find_first_of("\r\n") != std::string_view::npos;
}

bool has_comment(std::string_view blanks) {
    return blanks.find('/') != std::string_view::npos;
}

bool starts_line(const Node* node) {
    return has_break(node->lead);
}

/// The part of a lead up to the end of its last comment.
std::string_view comments_in(std::string_view lead) {
    return lead.substr(0, lead.find_last_not_of(white) + 1);
}

std::string margin_in(std::string_view lead) {
    const std::string_view line = lead.substr(lead.find_last_of("\r\n") + 1);
    return std::string{line.substr(0, line.find_first_not_of(white))};
}

/// The indentation of the line on which a node begins.
std::string margin_of(const Node& node) {
    if (node.parent == nullptr || starts_line(&node)) {
        return node.parent == nullptr ? "" : margin_in(node.lead);
    }
    for (std::size_t place = node.place(); place-- > 0;) {
        if (const Node* earlier = node.parent->items[place]; starts_line(earlier)) {
            return margin_in(earlier->lead);
        }
    }
    return margin_of(*node.parent);
}

std::string reindented(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    while (has_break(text)) {
        result += take(text, text.find_first_of("\r\n"));
        result += take(text, text.find_first_not_of("\r\n"));
        take(text, text.starts_with(from) ? from.size() : 0);
        result += to;
    }
    return result.append(text);
}

using Sink = std::function<void(std::string_view)>;

void write_item(const Node& node, const Sink& sink);

void write_value(const Node& node, const Sink& sink) {
    if (!node.open) {
        sink(node.text);
        return;
    }
    sink(node.text.substr(0, 1));
    sink(node.head);
    for (const Node* item : node.items) {
        write_item(*item, sink);
    }
    sink(node.tail);
    sink(node.text.substr(node.text.size() - 1));
}

void write_item(const Node& node, const Sink& sink) {
    for (const std::string_view piece : {node.lead, node.key, node.colon}) {
        sink(piece);
    }
    write_value(node, sink);
    for (const std::string_view piece : {node.gap, node.comma, node.remark}) {
        sink(piece);
    }
}

/// A float is the same as any spelling that reads back as it.
bool says(const Node& node, const Value& value) {
    const Value written = node.value();
    const auto* single = std::get_if<float>(&value.data());
    const auto* number = std::get_if<double>(&written.data());
    return single != nullptr && number != nullptr ? static_cast<float>(*number) == *single
                                                  : written == value;
}

}  // namespace

std::size_t Node::place() const {
    return std::find(parent->items.rbegin(), parent->items.rend(), this).base() - 1 -
           parent->items.begin();
}

std::string Node::json() const {
    std::string result;
    write_value(*this, [&](std::string_view piece) { result += piece; });
    return result;
}

std::string Node::string_at(std::string_view wanted) const {
    if (!open) {
        const std::optional<Json> found = parsed->find(wanted);
        return found ? std::string{found->text()} : "";
    }
    const auto found = std::ranges::find(items, wanted, &Node::plain_key);
    return found != items.end() ? (*found)->string() : "";
}

Value Node::value() const {
    return open ? parse_value(json()) : parsed->to_value();
}

Syntax::Syntax(const std::string& text) : style_{style_of(text)} {
    set_text(root_, text);
    if (!root_.is_object()) {
        refuse_unsound();
    }
    text_ = tapes_.front().source->text();
    root_.lead = text_.substr(0, offset_of(root_));
    root_.remark = text_.substr(root_.lead.size() + root_.text.size());
}

void Syntax::set_text(Node& node, std::string text) {
    try {
        node.parsed = parse(tapes_.emplace_back(), std::move(text));
    } catch (const PlacedError&) {
        refuse_unsound();
    }
    node.text = node.parsed->written();
    node.items.clear();
    node.open = false;
}

std::string_view Syntax::keep(std::string text) {
    return strings_.emplace_back(std::move(text));
}

void Syntax::open(Node& container) {
    std::string_view rest = container.text.substr(1, container.text.size() - 2);
    container.head = take_remark(rest);
    for (const Json entry : *container.parsed) {
        Node& item = *container.items.emplace_back(&nodes_.emplace_back());
        item.parent = &container;
        item.parsed = container.is_object() ? entry.value() : entry;
        item.lead = take_blanks(rest);
        if (container.is_object()) {
            item.plain_key = entry.text();
            item.key = take(rest, entry.written().size());
            item.colon = take(rest, entry.value().offset() - entry.offset() - item.key.size());
        }
        item.text = take(rest, item.parsed->written().size());
        std::string_view ahead = rest;
        if (const std::string_view gap = take_blanks(ahead); ahead.starts_with(',')) {
            item.gap = gap;
            item.comma = take(ahead, 1);
            rest = ahead;
        }
        item.remark = take_remark(rest);
    }
    container.tail = rest;
    container.open = true;
}

const std::vector<Node*>& Syntax::items(Node* container) {
    static const std::vector<Node*> no_items;
    if (container == nullptr) {
        return no_items;
    }
    if (!container->open && (container->is_list() || container->is_object())) {
        open(*container);
    }
    return container->items;
}

Node* Syntax::member(Node* object, std::string_view key) {
    if (object == nullptr || !object->is_object()) {
        return nullptr;
    }
    const std::vector<Node*>& all = items(object);
    const auto found = std::ranges::find(all, key, &Node::plain_key);
    return found == all.end() ? nullptr : *found;
}

std::size_t Syntax::offset_of(const Node& node) const {
    return reinterpret_cast<std::uintptr_t>(node.text.data()) -
           reinterpret_cast<std::uintptr_t>(text_.data());
}

Node* Syntax::at(std::size_t offset) {
    Node* node = &root_;
    while (offset_of(*node) != offset) {
        const std::vector<Node*>& all = items(node);
        const auto after = std::ranges::upper_bound(
            all, offset, {}, [&](const Node* item) { return offset_of(*item); });
        if (after == all.begin()) {
            return nullptr;
        }
        node = *(after - 1);
    }
    return node;
}

void Syntax::assign(Node& node, const Value& value) {
    const auto* entries = std::get_if<Value::Map>(&value.data());
    // In a collection of objects, each gets a line, so that changing one is a short diff.
    const auto layout_for = [&](const Value& item) {
        const bool is_collection = std::holds_alternative<Value::Map>(item.data()) &&
                                   !node.items.empty() &&
                                   std::ranges::all_of(node.items, &Node::is_object);
        return is_collection ? Layout::own_line : Layout::same_line;
    };
    if (const auto list = items_of(value); list && node.is_list()) {
        if (rearrange(node, *list)) {
            return;
        }
        while (items(&node).size() > list->size()) {
            erase(*node.items.back());
        }
        for (std::size_t at = 0; at < list->size(); ++at) {
            if (at < node.items.size()) {
                assign(*node.items[at], (*list)[at]);
            } else {
                insert(node, last, {}, (*list)[at], layout_for((*list)[at]));
            }
        }
    } else if (entries != nullptr && node.is_object()) {
        for (const auto& [key, entry] : *entries) {
            if (Node* item = member(&node, key)) {
                assign(*item, entry);
            } else {
                insert(node, last, key, entry, layout_for(entry));
            }
        }
        for (Node* item : std::vector{items(&node)}) {
            if (value.find(item->name()) == nullptr) {
                erase(*item);
            }
        }
    } else if (!says(node, value)) {
        const std::string json = write_json(value, style_);
        set_text(node, has_break(json) ? reindented(json, "", margin_of(node)) : json);
    }
}

/// If the values are some of the list's own objects or strings, in any order, it moves those items
/// with their comments and removes the others.
bool Syntax::rearrange(Node& list, const Value::List& values) {
    std::vector<Node*> spare = items(&list);
    std::vector<Node*> wanted;
    for (const Value& value : values) {
        const auto found = std::ranges::find_if(spare, [&](const Node* item) {
            return (item->is_object() || item->is_string()) && says(*item, value);
        });
        if (found == spare.end()) {
            return false;
        }
        wanted.push_back(*found);
        spare.erase(found);
    }
    for (Node* item : spare) {
        erase(*item);
    }
    for (std::size_t at = 0; at < wanted.size(); ++at) {
        if (list.items[at] != wanted[at]) {
            paste(list, at, {}, cut(*wanted[at]), Layout::same_line);
        }
    }
    return true;
}

void Syntax::set_key(Node& node, std::string_view key) {
    node.key = keep(write_json(key));
    node.plain_key = keep(std::string{key});
}

Node& Syntax::insert(Node& container, std::size_t place, std::string_view key, const Value& value,
                     Layout layout) {
    return paste(container, place, key, {write_json(value, style_)}, layout);
}

Node& Syntax::paste(Node& container, std::size_t place, std::string_view key, const Clip& clip,
                    Layout layout) {
    if (!container.is_list() && !container.is_object()) {
        refuse_unsound();
    }
    place = std::min(place, items(&container).size());
    Node& item = nodes_.emplace_back();
    item.parent = &container;
    if (container.is_object()) {
        set_key(item, key);
        item.colon = keep(':' + style_.space);
    }
    const bool needs_line = !clip.comments.empty() || has_break(clip.json) ||
                            (style_.expanded && container.is_object());
    lay_out(item, place, needs_line ? Layout::own_line : layout);
    item.comma = ",";
    if (place == container.items.size()) {
        item.comma = place == 0 || container.items.back()->comma.empty() ? "" : ",";
    }
    if (place > 0 && container.items[place - 1]->comma.empty()) {
        container.items[place - 1]->comma = ",";
    }
    container.items.insert(container.items.begin() + static_cast<std::ptrdiff_t>(place), &item);

    const std::string margin = margin_of(item);
    set_text(item, reindented(clip.json, "", margin));
    item.remark = keep(clip.remark);
    if (!clip.comments.empty()) {
        const std::string line = has_break(item.lead) ? std::string{item.lead} : '\n' + margin;
        item.lead = keep(reindented(clip.comments, "", margin) + line);
    }
    end_remarks(container, place);
    end_remarks(container, place + 1);
    return item;
}

std::string Syntax::inner_margin(const Node& container) const {
    const auto lined = std::ranges::find_if(container.items, starts_line);
    return lined != container.items.end() ? margin_in((*lined)->lead)
                                          : margin_of(container) + style_.indent;
}

/// Gives each item of a list, or of an empty object, a line of its own.
void Syntax::break_lines(Node& list) {
    const std::string line = style_.newline + inner_margin(list);
    for (Node* item : list.items) {
        item->lead = keep(std::string{comments_in(item->lead)} + line);
    }
    if (!has_break(list.tail)) {
        list.tail = keep(std::string{comments_in(list.tail)} + style_.newline + margin_of(list));
    }
}

/// Chooses the lead of an item that is about to go in.
void Syntax::lay_out(Node& item, std::size_t place, Layout layout) {
    Node& container = *item.parent;
    const std::vector<Node*>& all = container.items;
    const std::string_view padding = container.is_object() ? std::string_view{style_.padding} : "";
    const bool lined = all.empty() ? has_break(container.tail)
                                   : starts_line(all.front()) && starts_line(all.back());
    const bool before_line = place == 0 && !all.empty() && starts_line(all.front());
    if ((lined || before_line || layout == Layout::own_line) && !style_.newline.empty()) {
        if (all.empty() || (container.is_list() && std::ranges::none_of(all, starts_line))) {
            break_lines(container);
        }
        item.lead = keep(style_.newline + inner_margin(container));
        if (place < all.size() && !starts_line(all[place]) && !has_comment(all[place]->lead)) {
            all[place]->lead = item.lead;
        }
    } else if (all.empty()) {
        item.lead = padding;
        container.tail = container.tail.empty() ? padding : container.tail;
    } else if (place > 0) {
        item.lead = style_.space;
    } else if (has_comment(all.front()->lead)) {
        item.lead = padding;
    } else {
        item.lead = std::exchange(all.front()->lead, style_.space);
    }
}

/// A comment that ends a line would swallow what has come to stand at `place`, just after it.
void Syntax::end_remarks(Node& container, std::size_t place) {
    const std::string_view remark =
        place == 0 ? container.head : container.items[place - 1]->remark;
    const bool is_item = place < container.items.size();
    std::string_view& next = is_item ? container.items[place]->lead : container.tail;
    const std::size_t first = next.find_first_not_of(" \t");
    if (!remark.empty() && (first == std::string_view::npos || next[first] == '/')) {
        const std::string margin = is_item ? inner_margin(container) : margin_of(container);
        next = keep((style_.newline.empty() ? "\n" : style_.newline) + margin +
                    std::string{first == std::string_view::npos ? "" : next.substr(first)});
    }
}

void Syntax::erase(Node& node) {
    Node& container = *node.parent;
    std::vector<Node*>& all = container.items;
    const std::size_t place = node.place();
    all.erase(all.begin() + static_cast<std::ptrdiff_t>(place));
    const bool was_last = place == all.size();
    std::string_view& next = was_last ? container.tail : all[place]->lead;
    const bool next_in_line =
        !has_break(next) || has_comment(next.substr(0, next.find_first_of("\r\n")));
    if (has_comment(node.lead)) {
        next = keep(std::string{next_in_line ? node.lead : comments_in(node.lead)}.append(next));
    } else if (!was_last && !has_comment(next) && node.remark.empty() &&
               (place == 0 || (starts_line(&node) && next_in_line))) {
        next = node.lead;
    }
    // A comment on a line that others share is about them too.
    if (!starts_line(&node) && !node.remark.empty()) {
        std::string_view& earlier = place == 0 ? container.head : all[place - 1]->remark;
        earlier = keep(std::string{earlier}.append(node.remark));
    }
    if (was_last && place > 0 && node.comma.empty()) {
        all.back()->comma = {};
    }
    if (all.empty() && container.head.empty() && !has_comment(container.tail)) {
        container.tail = {};
    }
    end_remarks(container, place);
}

bool Syntax::erase_if_empty(Node* node) {
    const bool empty =
        node != nullptr && items(node).empty() && node->head.empty() && !has_comment(node->tail);
    if (empty) {
        erase(*node);
    }
    return empty;
}

Clip Syntax::copy(const Node& node) const {
    const std::string json = node.json();
    return {has_break(json) ? reindented(json, margin_of(node), "") : json};
}

Clip Syntax::cut(Node& node) {
    Clip clip = copy(node);
    if (starts_line(&node)) {
        const std::string_view comments = comments_in(node.lead);
        clip.comments = reindented(comments, margin_of(node), "");
        clip.remark = std::exchange(node.remark, {});
        node.lead.remove_prefix(comments.size());
    }
    erase(node);
    return clip;
}

Patch Syntax::patch() const {
    Patch result;
    std::size_t kept = 0;
    std::string added;
    const auto keep_from = [&](std::size_t at) {
        if ((at != kept || !added.empty()) && text_.substr(kept, at - kept) != added) {
            result.push_back({kept, std::string{text_.substr(kept, at - kept)}, added});
        }
        added.clear();
    };
    write_item(root_, [&](std::string_view piece) {
        const std::size_t at = reinterpret_cast<std::uintptr_t>(piece.data()) -
                               reinterpret_cast<std::uintptr_t>(text_.data());
        if (piece.empty() || at < kept || at >= text_.size()) {
            added += piece;
        } else {
            keep_from(at);
            kept = at + piece.size();
        }
    });
    keep_from(text_.size());
    return result;
}

}  // namespace troupe::json

#include "reflect/table.hpp"

#include <algorithm>

namespace troupe::core {

namespace {

using Role = meta::Method::Role;

void add_places(Table& table) {
    for (std::size_t place = 0; place < table.types.size(); ++place) {
        for (const Type* type = table.types[place]; type != nullptr; type = type->base) {
            const std::size_t id = type->description->id;
            table.places.resize(std::max(table.places.size(), id + 1), -1);
            table.places[id] = static_cast<std::int16_t>(place);
        }
    }
}

void add_handlers(Table& table, Role role) {
    for (std::uint32_t place = 0; place < table.types.size(); ++place) {
        const Type* type = table.types[place];
        for (const meta::Method& method : type->description->methods) {
            if (method.role == role) {
                table.handlers.push_back({method.invoke, &method, type, place});
            }
        }
    }
}

void add_chains(Table& table) {
    const auto message_of = [](const Handler& handler) { return handler.method->message->id; };
    std::ranges::stable_sort(table.handlers, {}, message_of);
    for (const Handler& handler : table.handlers) {
        table.chains.resize(message_of(handler) + 1);
        HandlerChain& chain = table.chains.back();
        if (chain.size++ == 0) {
            chain.handlers = &handler;
        }
        if (handler.method->role == Role::wrapper) {
            ++chain.wrappers;
        }
        chain.mutates = chain.mutates || handler.method->mutates;
    }
}

}  // namespace

Table make_table(std::span<const Type* const> types) {
    Table table;
    table.types.assign(types.begin(), types.end());
    for (const Type* type : types) {
        table.descriptions.push_back(type->description);
        table.parts.push_back({type->index, type->description->starts, type->description->stops});
        table.stops = table.stops || type->description->stops;
        ++table.size;
    }
    add_places(table);
    add_handlers(table, Role::wrapper);
    std::ranges::reverse(table.handlers);
    add_handlers(table, Role::handler);
    add_chains(table);
    return table;
}

}  // namespace troupe::core

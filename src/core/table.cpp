#include "core/table.hpp"

#include <algorithm>

namespace troupe::detail {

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

void add_stops(Table& table, Role role) {
    for (std::uint32_t place = 0; place < table.types.size(); ++place) {
        const Type* type = table.types[place];
        for (const meta::Method& method : type->description->methods) {
            if (method.role == role) {
                table.stops.push_back({method.invoke, &method, type, place});
            }
        }
    }
}

void add_itineraries(Table& table) {
    const auto message_of = [](const Stop& stop) { return stop.method->message->id; };
    std::ranges::stable_sort(table.stops, {}, message_of);
    for (const Stop& stop : table.stops) {
        table.itineraries.resize(message_of(stop) + 1);
        Itinerary& itinerary = table.itineraries.back();
        if (itinerary.size++ == 0) {
            itinerary.stops = &stop;
        }
        if (stop.method->role == Role::wrapper) {
            ++itinerary.wrappers;
        }
        itinerary.mutates = itinerary.mutates || stop.method->mutates;
    }
}

}  // namespace

Table make_table(std::span<const Type* const> types) {
    Table table;
    table.types.assign(types.begin(), types.end());
    add_places(table);
    add_stops(table, Role::wrapper);
    std::ranges::reverse(table.stops);
    add_stops(table, Role::handler);
    add_itineraries(table);
    return table;
}

}  // namespace troupe::detail

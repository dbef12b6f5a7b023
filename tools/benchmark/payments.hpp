#pragma once

// The message and the receiver of the sending workloads.

#include "tree.hpp"

namespace troupe::benchmark {

struct Payment {
    std::uint64_t amount = 0;
    std::uint64_t fee = 0;
};

struct Account {
    std::uint64_t balance = 0;

    void receive(const Payment& payment) { balance += payment.amount + payment.fee; }
};

/// The checksum of the accounts that `account_at(i)` gives.
template <class AccountAt>
double sum_of_accounts(std::size_t count, AccountAt account_at) {
    double sum = 0;
    for (std::size_t i = 0; i < count; ++i) {
        sum += weight_of(i) * static_cast<double>(account_at(i).balance);
    }
    return sum;
}

enum class Order : std::uint8_t { made, random };

/// Returns the addresses that `address_of(i)` gives, in the order in which messages are sent.
template <class AddressOf>
auto recipient_list(std::size_t count, Order order, AddressOf address_of) {
    std::vector<std::uint32_t> numbers = shuffled(0, count);
    if (order == Order::made) {
        std::ranges::sort(numbers);
    }
    std::vector<decltype(address_of(count))> list;
    list.reserve(count);
    for (const std::uint32_t number : numbers) {
        list.push_back(address_of(number));
    }
    return list;
}

}  // namespace troupe::benchmark

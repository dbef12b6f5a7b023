#include <troupe/core/dispatcher.hpp>

#include <doctest/doctest.h>

#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace troupe::test {
namespace {

TEST_CASE("each thread has a dispatcher of its own") {
    const Dispatcher* here = &Dispatcher::current();
    bool differs = false;
    std::thread{[&] { differs = &Dispatcher::current() != here; }}.join();
    CHECK(differs);
    CHECK(&Dispatcher::current() == here);
}

TEST_CASE("a poll runs the posted tasks in order, and leaves those that they post") {
    Dispatcher& dispatcher = Dispatcher::current();
    std::string ran;
    dispatcher.post([&] {
        ran += 'a';
        dispatcher.post([&] { ran += 'c'; });
    });
    dispatcher.post([&] { ran += 'b'; });
    CHECK(ran == "");
    dispatcher.poll();
    CHECK(ran == "ab");
    dispatcher.poll();
    dispatcher.poll();
    CHECK(ran == "abc");
}

TEST_CASE("the tasks behind one that throws run at the next poll") {
    Dispatcher& dispatcher = Dispatcher::current();
    std::string ran;
    dispatcher.post([] { throw std::logic_error{"broken"}; });
    dispatcher.post([&] { ran += 'a'; });
    CHECK_THROWS_AS(dispatcher.poll(), std::logic_error);
    dispatcher.poll();
    CHECK(ran == "a");
}

TEST_CASE("tasks keep their order when one of them polls") {
    Dispatcher& dispatcher = Dispatcher::current();
    std::string ran;
    dispatcher.post([&] {
        dispatcher.post([&] { ran += 'b'; });
        dispatcher.poll();
    });
    dispatcher.post([&] { ran += 'a'; });
    dispatcher.poll();
    CHECK(ran == "ab");
}

TEST_CASE("a waiting dispatcher runs other threads' tasks on its own thread") {
    Dispatcher& dispatcher = Dispatcher::current();
    constexpr int each = 5000;
    int ran = 0;
    int in_place = 0;
    std::vector<int> next(3);
    std::vector<std::jthread> threads;
    threads.reserve(next.size());
    for (int& expected : next) {
        threads.emplace_back([&] {
            for (int number = 0; number < each; ++number) {
                dispatcher.post([&, number] {
                    ++ran;
                    in_place += number == expected++ && &Dispatcher::current() == &dispatcher;
                });
            }
        });
    }
    while (ran < 3 * each) {
        dispatcher.wait();
    }
    CHECK(in_place == 3 * each);
}

}  // namespace
}  // namespace troupe::test

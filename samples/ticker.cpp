// Feeds a world from outside: an Asio timer posts to it, and a behaviour answers each post with
// work on a background thread.

#include <troupe/core.hpp>
#include <troupe/core/asio.hpp>

#include <boost/asio/steady_timer.hpp>

#include <chrono>
#include <iostream>
#include <thread>

namespace {

using namespace std::chrono_literals;

struct Question {
    int limit = 0;

    static void describe(troupe::MessageType<Question>& type) {
        type.name("Question").field("limit", &Question::limit);
    }
};

struct Answer {
    int limit = 0;
    int primes = 0;

    static void describe(troupe::MessageType<Answer>& type) {
        type.name("Answer").field("limit", &Answer::limit).field("primes", &Answer::primes);
    }
};

Answer count_primes(int limit) {
    Answer answer{.limit = limit};
    for (int number = 2; number < limit; ++number) {
        int factor = 2;
        while (factor * factor <= number && number % factor != 0) {
            ++factor;
        }
        answer.primes += factor * factor > number ? 1 : 0;
    }
    return answer;
}

class Oracle : public troupe::Behaviour {
public:
    int answers = 0;

    static void describe(troupe::BehaviourType<Oracle>& type) {
        type.name("Oracle")
            .state("answers", &Oracle::answers)
            .handles<&Oracle::ask>()
            .handles<&Oracle::tell>();
    }

private:
    // The work gets a copy of what it needs, since it must not touch the world.
    void ask(const Question& question) {
        world().background([limit = question.limit] { return count_primes(limit); }, actor());
    }

    void tell(const Answer& answer) {
        std::cout << answer.primes << " primes below " << answer.limit << '\n';
        ++answers;
    }
};

void ask_later(boost::asio::steady_timer& timer, troupe::World& world, int limit) {
    timer.expires_after(20ms);
    timer.async_wait([&timer, &world, limit](boost::system::error_code cancelled) {
        if (!cancelled) {
            world.post(world.find("/oracle"), Question{limit});
            if (limit < 100'000) {
                ask_later(timer, world, limit * 10);
            }
        }
    });
}

void run() {
    troupe::World world{troupe::Registry{}.add<Oracle>()};
    const Oracle& oracle = *world.spawn<Oracle>({.name = "oracle"}).get<Oracle>();
    boost::asio::steady_timer timer{troupe::executor_of(troupe::Dispatcher::current())};
    ask_later(timer, world, 1000);
    while (oracle.answers < 3) {
        std::this_thread::sleep_for(5ms);
        world.step();
    }
}

}  // namespace

int main() {
    try {
        run();
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 1;
    }
}

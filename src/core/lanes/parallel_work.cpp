#include "base/slices.hpp"
#include "world/engine.hpp"

#include <troupe/ext/parallel.hpp>

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>

namespace troupe::core {

namespace {

/// Fewer updates than this do not pay for waking a thread.
constexpr std::size_t least_updates_in_slice = 512;
constexpr std::size_t copies_in_slice = 2048;
/// Several slices for each thread even out updates that differ in cost.
constexpr std::size_t slices_per_thread = 8;

}  // namespace

thread_local constinit Slice* running_slice = nullptr;

Random& Slice::random() {
    if (type == nullptr) {
        refuse("draw a random number");
    }
    if (std::exchange(stream_owner, progress.current) != progress.current) {
        Engine& engine = lane->engine();
        const std::array words{engine.lanes().seed(), engine.clock().ticks,
                               stream_owner->actor().id()};
        stream = Random{XXH3_64bits_withSeed(type->name.data(), type->name.size(),
                                             XXH3_64bits(words.data(), sizeof words))};
    }
    return stream;
}

Envelope* Slice::enqueue(Lane& to, EntryKind kind, Key target,
                         const meta::MessageDescription& message) {
    if (type == nullptr) {
        refuse("send " + message.name);
    }
    const Address sender = address_of(progress.current->actor());
    return is_alone ? to.enqueue(kind, target, sender, message)
                    : &outbox.push(to.number(), kind, target, sender, message, running_cause());
}

void Slice::refuse(std::string_view action, std::string_view advice) const {
    if (type == nullptr) {
        throw Error{fmt::format("cannot {} in work that runs in parallel", action)};
    }
    throw Error{fmt::format(
        "cannot {}, since {} declares its update parallel; {}, or remove parallel() from its "
        "describe",
        action, type->name, advice.empty() ? "do that in the handler of a message" : advice)};
}

void ParallelWork::publish(const Type& type) {
    if (!std::exchange(has_columns_, true)) {
        fields_.follow_types();
    }
    fields_.reserve();
    const auto copy = [this](const Behaviour& each) {
        fields_.copy_actor(Access::bits(each).slot());
    };
    for (const BehaviourList* list : {&lane_.pool(type).admitted(), &lane_.pool(type).pending()}) {
        if (!list->empty()) {
            run(list->size(), copies_in_slice, nullptr,
                [&](Slice& /*slice*/, std::size_t first, std::size_t end) {
                    list->each(first, end, copy);
                });
        }
    }
}

void ParallelWork::update(const Type& type, float dt) {
    const BehaviourList& all = lane_.pool(type).admitted();
    if (type.description->parallel == Reads::published) {
        publish(type);
    }
    // A trace numbers its lines as they happen, so it needs a single thread.
    const unsigned threads =
        lane_.engine().tracer() ? 1 : lane_.engine().exchange().available_threads();
    const std::size_t slices = threads == 1
                                   ? 1
                                   : std::clamp<std::size_t>(all.size() / least_updates_in_slice, 1,
                                                             threads * slices_per_thread);
    const auto work = [&](Slice& slice, std::size_t first, std::size_t end) {
        all.each_segment(first, end, [&](meta::Segment rest) {
            while (!rest.offsets.empty()) {
                rest = update_some(lane_, type, rest, dt, slice.progress);
            }
        });
    };
    run(all.size(), (all.size() + slices - 1) / slices, &type, std::cref(work));
}

void ParallelWork::run(std::size_t count, std::size_t slice_size, const Type* type,
                       const std::function<void(Slice&, std::size_t, std::size_t)>& work) {
    const base::Slices cut{count, slice_size};
    const std::uint32_t slices = cut.count();
    while (slices_.size() < slices) {
        slices_.push_back(std::make_unique<Slice>(Slice{.lane = &lane_}));
    }
    const auto run_one = [&](std::uint32_t index) {
        Slice& slice = *slices_[index];
        slice.type = type;
        slice.is_alone = slices == 1;
        slice.stream_owner = nullptr;
        Slice* const outer = std::exchange(running_slice, &slice);
        try {
            work(slice, cut.first(index), cut.end(index));
        } catch (...) {
            slice.escaped = std::current_exception();
        }
        running_slice = outer;
    };
    freeze(type != nullptr ? type->description->parallel : Reads::published);
    lane_.engine().exchange().run_jobs(slices, std::cref(run_one));
    freeze(std::nullopt);
    merge(std::span{slices_}.first(slices));
}

void ParallelWork::freeze(std::optional<Reads> reads) {
    for (Lane& lane : lane_.engine().lanes()) {
        if (lane.hidden()) {
            continue;
        }
        // The inline paths know nothing of slices.
        lane.own_on_this_thread(!reads);
        for (TreeListener* listener : lane_.engine().hooks().tree) {
            listener->freeze(lane.number(), reads);
        }
    }
}

void ParallelWork::merge(std::span<const std::unique_ptr<Slice>> slices) {
    std::vector<std::function<void()>> tasks;
    std::exception_ptr escaped;
    for (const std::unique_ptr<Slice>& slice : slices) {
        slice->outbox.hand_over(lane_.engine());
        std::ranges::move(slice->tasks, std::back_inserter(tasks));
        slice->tasks.clear();
        if (std::exception_ptr own = std::exchange(slice->escaped, nullptr); !escaped) {
            escaped = std::move(own);
        }
    }
    for (const std::function<void()>& task : tasks) {
        try {
            task();
        } catch (...) {
            lane_.engine().log().report_exception("what parallel work asked for is refused");
        }
    }
    if (escaped) {
        std::rethrow_exception(escaped);
    }
}

}  // namespace troupe::core

namespace troupe::ext {

void parallel_for(World& world, std::size_t count, std::size_t slice_size,
                  const std::function<void(std::size_t, std::size_t)>& work) {
    if (slice_size == 0) {
        throw Error{"parallel_for needs a slice_size of at least 1"};
    }
    if (in_parallel_work()) {
        for (std::size_t first = 0; first < count; first += slice_size) {
            work(first, std::min(count, first + slice_size));
        }
    } else if (count > 0) {
        detail::Access::engine(world).main().here().parallel_work().run(
            count, slice_size, nullptr,
            [&work](core::Slice& /*slice*/, std::size_t first, std::size_t end) {
                work(first, end);
            });
    }
}

unsigned available_threads(const World& world) {
    return detail::Access::engine(world).exchange().available_threads();
}

bool in_parallel_work() {
    return core::running_slice != nullptr;
}

void after_parallel_work(std::function<void()> task) {
    if (in_parallel_work()) {
        core::running_slice->tasks.push_back(std::move(task));
    } else {
        task();
    }
}

void refuse_in_parallel_work(std::string_view action) {
    if (core::running_slice != nullptr) {
        core::running_slice->refuse(action);
    }
}

}  // namespace troupe::ext

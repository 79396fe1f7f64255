#include "source/parallel.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "source/platform.h"

namespace loadlint {
namespace {

/// Threads that outlast one loop. A run has many short loops, and a new thread can take a millisecond to get a core.
class Helpers {
public:
    /// Calls `work` on this thread, and on as many of `wanted` others as come free before that call returns.
    void run(const std::function<void()>& work, std::size_t wanted) {
        Task task{work, wanted};
        std::unique_lock lock(mutex_);
        for (; count_ < wanted; ++count_) {
            // The thread inherits the blocked signals, so Ctrl-C cannot reach it and end the program during a write.
            platform::run_uninterrupted([this] { std::thread([this] { serve(); }).detach(); });
        }
        open_.push_back(&task);
        lock.unlock();
        opened_.notify_all();
        work();
        lock.lock();
        std::erase(open_, &task);
        helped_.wait(lock, [&] { return task.helping == 0; });
    }

private:
    struct Task {
        const std::function<void()>& work;
        std::size_t wanted;
        std::size_t helping = 0;
    };

    [[noreturn]] void serve() {
        for (std::unique_lock lock(mutex_);;) {
            opened_.wait(lock, [&] { return !open_.empty(); });
            Task& task = *open_.front();
            ++task.helping;
            if (--task.wanted == 0) std::erase(open_, &task);
            lock.unlock();
            task.work();
            lock.lock();
            --task.helping;
            helped_.notify_all();
        }
    }

    std::mutex mutex_;
    std::condition_variable opened_;
    std::condition_variable helped_;
    std::vector<Task*> open_;
    std::size_t count_ = 0;
};

}  // namespace

void for_each_in_parallel(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work) {
    if (jobs == 0 && count > 1) jobs = std::thread::hardware_concurrency();
    // A thread takes several indexes at once, since neighbouring results share cache lines. A batch is small, so that
    // no thread is left alone with the last big files.
    const std::size_t batch = std::clamp<std::size_t>(count / (std::size_t{128} * std::max(jobs, 1U)), 1, 8);
    std::atomic<std::size_t> next = 0;
    std::atomic_flag has_failed;
    std::exception_ptr failure;
    const auto take_work = [&] {
        try {
            for (std::size_t first = next.fetch_add(batch); first < count; first = next.fetch_add(batch)) {
                for (std::size_t index = first; index < std::min(first + batch, count); ++index) work(index);
            }
        } catch (...) {
            next = count;
            if (!has_failed.test_and_set()) failure = std::current_exception();
        }
    };

    // Never destroyed, since its threads wait on it until the program ends.
    static auto* const helpers = new Helpers;
    const std::size_t threads = std::min<std::size_t>(jobs, count);
    threads > 1 ? helpers->run(take_work, threads - 1) : take_work();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace loadlint

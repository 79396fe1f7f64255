#include "engine/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace loadlint {

void for_each_in_parallel(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::atomic_flag has_failed;
    std::exception_ptr failure;
    const auto take_work = [&] {
        try {
            for (std::size_t index = next++; index < count; index = next++) work(index);
        } catch (...) {
            next = count;
            if (!has_failed.test_and_set()) failure = std::current_exception();
        }
    };

    if (jobs == 0 && count > 1) jobs = std::thread::hardware_concurrency();
    std::vector<std::thread> threads;
    while (threads.size() + 1 < std::min<std::size_t>(jobs, count)) threads.emplace_back(take_work);
    take_work();
    for (std::thread& thread : threads) thread.join();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace loadlint

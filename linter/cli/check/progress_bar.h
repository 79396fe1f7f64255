#pragma once

#include <atomic>
#include <chrono>
#include <future>
#include <iosfwd>
#include <string>
#include <thread>

namespace loadlint {

/// Appears on a terminal once `delay` has passed, and leaves no trace. Nothing else may write there meanwhile.
class ProgressBar {
public:
    explicit ProgressBar(std::ostream& terminal, std::chrono::milliseconds delay = std::chrono::seconds(1));
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    /// Thread-safe.
    void set(std::size_t done, std::size_t total) {
        done_ = done;
        total_ = total;
    }

private:
    std::string line() const;

    std::atomic<std::size_t> done_ = 0;
    std::atomic<std::size_t> total_ = 0;
    std::promise<void> stop_;
    std::thread painter_;
};

}  // namespace loadlint

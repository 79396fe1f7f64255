#include "source/platform.h"

#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <memory>

namespace loadlint::platform {

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) == 1;
}

bool sync_to_disk(std::FILE* file) {
    return fsync(fileno(file)) == 0;
}

std::uint64_t size_of(std::FILE* file) {
    struct stat status {};
    return fstat(fileno(file), &status) == 0 ? static_cast<std::uint64_t>(status.st_size) : 0;
}

void run_uninterrupted(const std::function<void()>& work) {
    std::signal(SIGXFSZ, SIG_IGN);
    sigset_t held;
    sigset_t before;
    sigemptyset(&held);
    for (const int number : {SIGHUP, SIGINT, SIGQUIT, SIGTERM}) sigaddset(&held, number);
    pthread_sigmask(SIG_BLOCK, &held, &before);
    const auto restore = [](const sigset_t* mask) { pthread_sigmask(SIG_SETMASK, mask, nullptr); };
    const std::unique_ptr<const sigset_t, decltype(restore)> restorer(&before, restore);
    work();
}

std::optional<FileStamp> stamp_of(const std::filesystem::path& file) {
    struct stat status {};
    if (stat(file.c_str(), &status) != 0) return std::nullopt;
    const auto moment = [](const timespec& time) {
        return std::chrono::sys_seconds(std::chrono::seconds(time.tv_sec)) + std::chrono::nanoseconds(time.tv_nsec);
    };
    return FileStamp{static_cast<std::uint64_t>(status.st_size), status.st_ino, moment(status.st_mtim),
                     moment(status.st_ctim)};
}

std::optional<FileStamp> stamp_of_program() {
    return stamp_of("/proc/self/exe");
}

}  // namespace loadlint::platform

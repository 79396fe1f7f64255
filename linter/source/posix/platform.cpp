#include "source/platform.h"

#include <fcntl.h>
#include <iconv.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <memory>
#include <type_traits>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace loadlint::platform {
namespace {

std::string rest_of(const OpenFile& stream) {
    std::string bytes;
    char block[1U << 14U];
    while (const std::size_t count = std::fread(block, 1, sizeof block, stream.get())) bytes.append(block, count);
    return bytes;
}

}  // namespace

std::error_code last_error() {
    return {errno, std::generic_category()};
}

std::vector<std::string> start_program(int argc, char** argv) {
#ifdef __GLIBC__
    // By default a thread's heap grows a page at a time, with a system call for each.
    constexpr int heap_step = 32 << 20;
    mallopt(M_TOP_PAD, heap_step);
#endif
    return {argv + 1, argv + argc};
}

std::filesystem::path path_in_variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) == 1;
}

std::filesystem::path real_path(const std::filesystem::path& path) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path));
}

std::string real_name_of(const std::filesystem::path& file) {
    return file.filename().string();
}

bool is_device(const std::filesystem::path& path) {
    std::error_code missing;
    return std::filesystem::is_other(path, missing);
}

std::error_code list_folder(const std::filesystem::path& folder,
                            const std::function<void(std::string name, EntryKind kind)>& visit) {
    std::error_code error;
    std::error_code unknown_type;
    for (std::filesystem::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
        visit(entry->path().filename().string(), entry->is_symlink(unknown_type)        ? EntryKind::link
                                                 : entry->is_directory(unknown_type)    ? EntryKind::folder
                                                 : entry->is_regular_file(unknown_type) ? EntryKind::file
                                                                                        : EntryKind::other);
    }
    return error;
}

OpenFile open_file(const std::filesystem::path& file, Access access) {
    constexpr const char* modes[] = {"rb", "ab", "wb", "wbx"};
    return OpenFile(std::fopen(file.c_str(), modes[static_cast<std::size_t>(access)]));
}

std::error_code rename_file(const std::filesystem::path& file, const std::filesystem::path& target) {
    return std::rename(file.c_str(), target.c_str()) == 0 ? std::error_code{} : last_error();
}

void remove_file(const std::filesystem::path& file) {
    unlink(file.c_str());
}

bool sync_to_disk(std::FILE* file) {
    return fsync(fileno(file)) == 0;
}

bool copy_owner(const std::filesystem::path& model, const std::filesystem::path& file) {
    struct stat wanted {};
    struct stat present {};
    if (stat(model.c_str(), &wanted) != 0 || lstat(file.c_str(), &present) != 0) return false;
    return (wanted.st_uid == present.st_uid && wanted.st_gid == present.st_gid) ||
           lchown(file.c_str(), wanted.st_uid, wanted.st_gid) == 0;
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

std::optional<Conversion> convert(std::string_view bytes, const std::string& from, const std::string& to) {
    iconv_t converter = iconv_open(to.c_str(), from.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> closer(converter, iconv_close);
    Conversion result{std::string((bytes.size() + 4) * (to == "UTF-8" ? 3 : 4), '\0'), bytes.size()};
    char* input = const_cast<char*>(bytes.data());
    char* output = result.bytes.data();
    std::size_t room = result.bytes.size();
    iconv(converter, &input, &result.unread, &output, &room);
    // Some encodings hold back the last character, in case an accent follows.
    iconv(converter, nullptr, nullptr, &output, &room);
    result.bytes.resize(result.bytes.size() - room);
    return result;
}

ProgramResult run_program(const std::vector<std::string>& command, std::string_view input) {
    // Only the output is a pipe, so that neither side can wait for the other for ever.
    const OpenFile in(std::tmpfile());
    const OpenFile err(std::tmpfile());
    int pipe_ends[2];
    if (!in || !err || (!input.empty() && std::fwrite(input.data(), input.size(), 1, in.get()) != 1) ||
        std::fseek(in.get(), 0, SEEK_SET) != 0 || pipe2(pipe_ends, O_CLOEXEC) != 0) {
        return {last_error()};
    }
    const OpenFile out(fdopen(pipe_ends[0], "rb"));

    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (const std::string& argument : command) arguments.push_back(const_cast<char*>(argument.c_str()));
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, fileno(in.get()), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, pipe_ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&streams, fileno(err.get()), STDERR_FILENO);
    pid_t child = 0;
    const int failure = out ? posix_spawnp(&child, arguments[0], &streams, nullptr, arguments.data(), environ) : ENOMEM;
    posix_spawn_file_actions_destroy(&streams);
    close(pipe_ends[1]);
    if (failure != 0) return {{failure, std::generic_category()}};

    ProgramResult result{.out = rest_of(out)};
    int status = 0;
    if (waitpid(child, &status, 0) == child && WIFEXITED(status)) result.status = WEXITSTATUS(status);
    std::rewind(err.get());
    result.err = rest_of(err);
    return result;
}

// The linker puts these in the place of two functions that expat and libstdc++ call, and glibc has only since 2.36.
extern "C" void loadlint_arc4random_buf(void* bytes, std::size_t count) {
    if (getentropy(bytes, count) != 0) std::abort();
}

extern "C" std::uint32_t loadlint_arc4random() {
    std::uint32_t number = 0;
    loadlint_arc4random_buf(&number, sizeof number);
    return number;
}

}  // namespace loadlint::platform

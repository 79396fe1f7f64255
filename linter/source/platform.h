#pragma once

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

/// Everything that needs more than the standard library. A port replaces platform.cpp alone.
namespace loadlint::platform {

/// Of the last call that failed.
std::error_code last_error();

bool is_terminal(std::FILE* stream);
bool sync_to_disk(std::FILE* file);
/// Gives `file` the owner and group of `model`. False if this process may not.
bool copy_owner(const std::filesystem::path& model, const std::filesystem::path& file);
std::uint64_t size_of(std::FILE* file);

/// Holds back Ctrl-C and a request to terminate until `work` is done, and makes a write past the process's file size
/// limit fail instead of ending the program.
void run_uninterrupted(const std::function<void()>& work);

/// What changes when a file does.
struct FileStamp {
    std::uint64_t size = 0;
    std::uint64_t inode = 0;
    std::chrono::sys_time<std::chrono::nanoseconds> written;
    /// Unlike `written`, no program can set this back.
    std::chrono::sys_time<std::chrono::nanoseconds> changed;

    friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

std::optional<FileStamp> stamp_of(const std::filesystem::path& file);
/// Of the running program. Nothing where the system does not tell which file that is.
std::optional<FileStamp> stamp_of_program();

struct ProgramResult {
    /// Why it could not be run.
    std::error_code failure;
    /// -1 if it was killed.
    int status = -1;
    std::string out;
    std::string err;
};

/// Runs a program from PATH to its end, without a shell. `command` is its name and its arguments.
ProgramResult run_program(const std::vector<std::string>& command, std::string_view input);

}  // namespace loadlint::platform

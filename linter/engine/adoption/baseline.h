#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "model/baseline_entry.h"
#include "source/files.h"

namespace loadlint {

/// Gives a file's bytes. Throws `ReadError`.
using ReadBytes = std::function<std::string(const std::filesystem::path&)>;

/// All entries of a baseline file. Throws a `UsageError` that names the file and the cause.
std::vector<BaselineEntry> read_baseline(const std::filesystem::path& file, const ReadBytes& read = read_bytes);

/// The value of `BaselineEntry::project` for the project at `root`.
std::string project_in_baseline(const std::filesystem::path& root, const std::filesystem::path& file);

/// The accepted findings of one project.
struct Baseline {
    Baseline() = default;
    /// Throws `UsageError`.
    Baseline(const std::filesystem::path& path, const std::filesystem::path& root, const ReadBytes& read);

    /// Empty if there is no baseline.
    std::filesystem::path file;
    std::vector<BaselineEntry> entries;
    std::unordered_map<std::string, std::size_t> by_fingerprint;
};

}  // namespace loadlint

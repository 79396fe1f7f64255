#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace loadlint {

/// Throws `ReadError` if the file cannot be read or is past the size limit.
std::string read_bytes(const std::filesystem::path& path);

/// At most the first `count` bytes. Throws `ReadError`.
std::string read_first_bytes(const std::filesystem::path& path, std::size_t count);

/// An absolute path as a message spells it: relative to the working folder, with `/`.
std::string as_seen_from_here(const std::filesystem::path& path);

/// Replaces the file in one step, so that a kill or a full disk leaves the old one whole. Keeps its owner and
/// permissions, and writes through a link. A file whose owner cannot be kept that way is written in place. Throws
/// `UsageError`.
void write_atomically(const std::filesystem::path& path, std::string_view bytes);

/// Content that is not joined in memory first.
using Pieces = std::span<const std::string_view>;
/// Whether the content must be on the disk before it replaces the old.
enum class Durability : std::uint8_t { durable, disposable };
void write_atomically(const std::filesystem::path& path, Pieces pieces, Durability durability);

/// Throws `UsageError`, and may then have added a part.
void append_to_file(const std::filesystem::path& path, Pieces pieces);

}  // namespace loadlint

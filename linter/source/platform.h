#pragma once

#include <cstdint>
#include <cstdio>

/// Everything that needs more than the standard library. A port replaces platform.cpp alone.
namespace loadlint::platform {

bool is_terminal(std::FILE* stream);
bool sync_to_disk(std::FILE* file);
std::uint64_t size_of(std::FILE* file);

}  // namespace loadlint::platform

#pragma once

#include <cstdint>
#include <string_view>

namespace loadlint {

/// XXH3. The same on every machine and in every release, so it may be stored. A `seed` chains it to an earlier hash.
std::uint64_t hash_of(std::string_view bytes, std::uint64_t seed = 0);

/// For a hash table that is searched very often. Abseil hashes a `std::string_view` with `std::hash`, which is slower.
struct TextHash {
    std::size_t operator()(std::string_view text) const { return hash_of(text); }
};

}  // namespace loadlint

#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "source/arena.h"

namespace loadlint::sqlscript {

/// A copy of `text` in upper case, as `Scanner` needs it: with some NULs after its end.
std::string_view fold(std::string_view text, Arena& arena);

class ByteSet {
public:
    constexpr explicit ByteSet(std::string_view bytes) {
        for (const char byte : bytes) has_[static_cast<unsigned char>(byte)] = true;
    }
    constexpr ByteSet with_all_beyond_ascii() const {
        ByteSet more = *this;
        for (std::size_t byte = 0x80; byte < has_.size(); ++byte) more.has_[byte] = true;
        return more;
    }
    constexpr bool has(char byte) const { return has_[static_cast<unsigned char>(byte)]; }

private:
    std::array<bool, 256> has_{};
};

inline constexpr ByteSet ascii_name_bytes("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_#$");

/// In folded text: letters, digits, `_`, `#`, `$`, and whatever lies beyond ASCII.
inline bool is_name_byte(char c) {
    static constexpr ByteSet name_bytes = ascii_name_bytes.with_all_beyond_ascii();
    return name_bytes.has(c);
}

/// How many letters, digits and `_` stand at `start`, in folded text. Takes eight bytes at a time, since a loop over
/// single ones ends at a place that the processor cannot predict.
inline std::size_t plain_word_length(const char* start) {
    constexpr std::uint64_t ones = 0x0101010101010101;
    constexpr std::uint64_t top_bits = ones * 0x80;
    for (std::size_t length = 0;; length += sizeof ones) {
        std::uint64_t bytes = 0;
        std::memcpy(&bytes, start + length, sizeof bytes);
        // A byte's top bit is set if the byte is in the range.
        const auto between = [ascii = bytes & ~top_bits](std::uint64_t first, std::uint64_t last) {
            return (ascii + ones * (0x80 - first)) ^ (ascii + ones * (0x7F - last));
        };
        const std::uint64_t others = (~(between('A', 'Z') | between('0', '9') | between('_', '_')) | bytes) & top_bits;
        if (others == 0) continue;
        const int bits =
            std::endian::native == std::endian::little ? std::countr_zero(others) : std::countl_zero(others);
        return length + static_cast<std::size_t>(bits) / 8;
    }
}

}  // namespace loadlint::sqlscript

#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace loadlint {

/// A half-open range of bytes in a file's decoded text.
struct Span {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    static constexpr Span between(std::size_t first, std::size_t past) {
        return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(past)};
    }
    /// Where `part`, a view into `whole`, lies in it.
    static Span of(std::string_view part, std::string_view whole) {
        const auto offset = static_cast<std::size_t>(part.data() - whole.data());
        return between(offset, offset + part.size());
    }

    constexpr std::uint32_t size() const { return end - begin; }
    constexpr bool empty() const { return begin == end; }
    constexpr bool contains(Span other) const { return begin <= other.begin && other.end <= end; }
    constexpr Span to(Span last) const { return {begin, last.end}; }
    constexpr std::string_view in(std::string_view text) const { return text.substr(begin, size()); }

    friend constexpr auto operator<=>(Span, Span) = default;
};

/// A file's number in one workspace.
enum class FileId : std::uint32_t {};

constexpr std::size_t index_of(FileId file) {
    return static_cast<std::size_t>(file);
}

struct Location {
    FileId file{};
    Span span;

    friend constexpr auto operator<=>(Location, Location) = default;
};

}  // namespace loadlint

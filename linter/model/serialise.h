#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "source/boxed.h"
#include "source/hash.h"
#include "source/span.h"

/// Turns facts into bytes and back, to cache them and to tell equal copies from different ones.
///
/// A fact needs no code for this. It must be a plain struct of at most 16 fields, without base classes or
/// constructors, made of numbers, enums, chrono values, strings, and vectors, optionals, pairs, variants or structs
/// of those.
namespace loadlint::serialise {
namespace detail {

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

template <class T>
concept Bits =
    std::is_arithmetic_v<T> || std::is_enum_v<T> || is_a<T, std::chrono::duration> || is_a<T, std::chrono::time_point>;

template <class T>
concept Optional = is_a<T, std::optional> || is_a<T, Boxed>;

struct AnyField {
    template <class T>
    requires(!is_a<T, std::optional>) operator T() const;
};

/// The most initialisers that the struct takes.
template <class T, class... Fields>
constexpr std::size_t field_count() {
    if constexpr (requires { T{Fields{}..., AnyField{}}; }) {
        return field_count<T, Fields..., AnyField>();
    } else {
        return sizeof...(Fields);
    }
}

template <class T, class Visit>
void visit_fields(T& value, Visit visit) {
    constexpr std::size_t count = field_count<std::remove_const_t<T>>();
    static_assert(count <= 16, "group some fields of this fact into a struct of their own");
#define LOADLINT_FIELDS(number, ...)   \
    if constexpr (count == (number)) { \
        auto& [__VA_ARGS__] = value;   \
        visit(__VA_ARGS__);            \
    }
    LOADLINT_FIELDS(1, a)
    LOADLINT_FIELDS(2, a, b)
    LOADLINT_FIELDS(3, a, b, c)
    LOADLINT_FIELDS(4, a, b, c, d)
    LOADLINT_FIELDS(5, a, b, c, d, e)
    LOADLINT_FIELDS(6, a, b, c, d, e, f)
    LOADLINT_FIELDS(7, a, b, c, d, e, f, g)
    LOADLINT_FIELDS(8, a, b, c, d, e, f, g, h)
    LOADLINT_FIELDS(9, a, b, c, d, e, f, g, h, i)
    LOADLINT_FIELDS(10, a, b, c, d, e, f, g, h, i, j)
    LOADLINT_FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
    LOADLINT_FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
    LOADLINT_FIELDS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
    LOADLINT_FIELDS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
    LOADLINT_FIELDS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
    LOADLINT_FIELDS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
#undef LOADLINT_FIELDS
}

}  // namespace detail

/// Bytes that are packed already. A `Reader` does not copy them, but lends them from what it reads.
struct Bytes {
    std::string own;
    std::string_view lent;

    std::string_view view() const { return own.empty() ? lent : own; }
};

struct Writer {
    /// Off when comparing copies of an object, which stand in different places.
    bool with_spans = true;
    /// A file's facts only ever point into that file, so its number need not be stored.
    bool with_files = false;
    /// Of which the first `size` bytes are written.
    fmt::memory_buffer buffer = fmt::memory_buffer();
    std::size_t size = 0;

    std::string_view bytes() const { return {buffer.data(), size}; }

    template <class T>
    void put(const T& value) {
        using detail::is_a;
        if constexpr (std::is_same_v<T, FileId>) {
            if (with_files) put_count(static_cast<std::uint32_t>(value));
        } else if constexpr (std::is_same_v<T, Span>) {
            if (!with_spans) return;
            put_count(value.begin);
            put_count(value.size());
        } else if constexpr (std::is_same_v<T, std::uint32_t>) {
            put_count(value);
        } else if constexpr (detail::Bits<T> && sizeof(T) == 1) {
            put_byte(static_cast<std::size_t>(value));
        } else if constexpr (detail::Bits<T>) {
            put_bytes(&value, sizeof value);
        } else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, std::string_view>) {
            put_count(value.size());
            if (!value.empty()) put_bytes(value.data(), value.size());
        } else if constexpr (std::is_same_v<T, Bytes>) {
            put(value.view());
        } else if constexpr (is_a<T, std::vector> || is_a<T, std::map>) {
            put_count(value.size());
            for (const auto& item : value) put(item);
        } else if constexpr (detail::Optional<T>) {
            put(value.has_value());
            if (value) put(*value);
        } else if constexpr (is_a<T, std::pair>) {
            put(value.first);
            put(value.second);
        } else if constexpr (is_a<T, std::variant>) {
            put_count(value.index());
            std::visit([this](const auto& alternative) { this->put(alternative); }, value);
        } else {
            detail::visit_fields(value, [this](const auto&... fields) { (this->put(fields), ...); });
        }
    }

private:
    /// Seven bits a byte, since most counts are small.
    void put_count(std::size_t count) {
        for (; count >= 0x80; count >>= 7U) put_byte(count | 0x80U);
        put_byte(count);
    }

    void put_byte(std::size_t bits) { *room_for(1) = static_cast<char>(bits); }

    void put_bytes(const void* first, std::size_t count) { std::memcpy(room_for(count), first, count); }

    char* room_for(std::size_t count) {
        if (size + count > buffer.size()) [[unlikely]]
            grow(count);
        return buffer.data() + std::exchange(size, size + count);
    }

    [[gnu::noinline]] void grow(std::size_t count) { buffer.resize(std::max(2 * (size + count), buffer.capacity())); }
};

/// Reads what a `Writer` of the same build wrote. Throws `std::out_of_range` if the bytes end early.
struct Reader {
    std::string_view bytes;
    /// What every `FileId` is read as, unless they were written `with_files`.
    FileId file{};
    bool with_files = false;

    template <class T>
    T get() {
        T value{};
        get(value);
        return value;
    }

    template <class T>
    void get(T& value) {
        using detail::is_a;
        if constexpr (std::is_same_v<T, FileId>) {
            value = with_files ? FileId{get_count()} : file;
        } else if constexpr (std::is_same_v<T, Span>) {
            value.begin = get_count();
            value.end = value.begin + get_count();
        } else if constexpr (std::is_same_v<T, std::uint32_t>) {
            value = get_count();
        } else if constexpr (detail::Bits<T>) {
            std::memcpy(static_cast<void*>(&value), take(sizeof value).data(), sizeof value);
        } else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, std::string_view>) {
            const std::string_view text = take(get_count());
            if (!text.empty() || !value.empty()) value = text;
        } else if constexpr (std::is_same_v<T, Bytes>) {
            get(value.lent);
        } else if constexpr (is_a<T, std::vector>) {
            value.resize(get_count());
            for (auto& item : value) get(item);
        } else if constexpr (detail::Optional<T>) {
            if (get<bool>()) value = get<typename T::value_type>();
        } else if constexpr (is_a<T, std::pair>) {
            get(value.first);
            get(value.second);
        } else if constexpr (is_a<T, std::variant>) {
            get_alternative(value, get_count(), std::make_index_sequence<std::variant_size_v<T>>{});
        } else {
            detail::visit_fields(value, [this](auto&... fields) { (this->get(fields), ...); });
        }
    }

private:
    template <class Variant, std::size_t... Index>
    void get_alternative(Variant& value, std::size_t index, std::index_sequence<Index...> /*all*/) {
        ((index == Index ? get(value.template emplace<Index>()) : void()), ...);
    }

    std::uint32_t get_count() {
        std::uint32_t count = 0;
        for (unsigned shift = 0; shift < 32; shift += 7) {
            const auto byte = static_cast<unsigned char>(take(1).front());
            count |= (byte & 0x7FU) << shift;
            if (byte < 0x80) break;
        }
        return count;
    }

    [[noreturn]] static void throw_cut_short() { throw std::out_of_range("packed facts end early"); }

    std::string_view take(std::size_t count) {
        if (count > bytes.size()) throw_cut_short();
        const std::string_view taken(bytes.data(), count);
        bytes.remove_prefix(count);
        return taken;
    }
};

/// Equal for values that say the same, in one build.
template <class T>
std::uint64_t digest_of(const T& value, Writer writer = {}) {
    writer.put(value);
    return hash_of(writer.bytes());
}

}  // namespace loadlint::serialise

#pragma once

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

/// A file's facts only ever point into that file, so file numbers are not stored.
struct Writer {
    std::string bytes;
    /// Off when comparing copies of an object, which stand in different places.
    bool with_spans = true;

    template <class T>
    void put(const T& value) {
        using detail::is_a;
        if constexpr (std::is_same_v<T, FileId>) {
        } else if constexpr (std::is_same_v<T, Span>) {
            if (with_spans) put_bits(value);
        } else if constexpr (detail::Bits<T>) {
            put_bits(value);
        } else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, std::string_view>) {
            put_bits(static_cast<std::uint32_t>(value.size()));
            bytes += value;
        } else if constexpr (is_a<T, std::vector> || is_a<T, std::map>) {
            put_bits(static_cast<std::uint32_t>(value.size()));
            for (const auto& item : value) put(item);
        } else if constexpr (is_a<T, std::optional>) {
            put_bits(value.has_value());
            if (value) put(*value);
        } else if constexpr (is_a<T, std::pair>) {
            put(value.first);
            put(value.second);
        } else if constexpr (is_a<T, std::variant>) {
            put_bits(static_cast<std::uint8_t>(value.index()));
            std::visit([this](const auto& alternative) { this->put(alternative); }, value);
        } else {
            detail::visit_fields(value, [this](const auto&... fields) { (this->put(fields), ...); });
        }
    }

private:
    template <class T>
    void put_bits(const T& value) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
};

/// Reads what a `Writer` of the same build wrote. Throws `std::out_of_range` if the bytes end early.
struct Reader {
    std::string_view bytes;
    /// What every `FileId` is read as.
    FileId file{};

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
            value = file;
        } else if constexpr (detail::Bits<T> || std::is_same_v<T, Span>) {
            std::memcpy(static_cast<void*>(&value), take(sizeof value).data(), sizeof value);
        } else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, std::string_view>) {
            value = take(get<std::uint32_t>());
        } else if constexpr (is_a<T, std::vector>) {
            value.resize(get<std::uint32_t>());
            for (auto& item : value) get(item);
        } else if constexpr (is_a<T, std::optional>) {
            if (get<bool>()) value = get<typename T::value_type>();
        } else if constexpr (is_a<T, std::pair>) {
            get(value.first);
            get(value.second);
        } else if constexpr (is_a<T, std::variant>) {
            get_alternative(value, get<std::uint8_t>(), std::make_index_sequence<std::variant_size_v<T>>{});
        } else {
            detail::visit_fields(value, [this](auto&... fields) { (this->get(fields), ...); });
        }
    }

private:
    template <class Variant, std::size_t... Index>
    void get_alternative(Variant& value, std::size_t index, std::index_sequence<Index...> /*all*/) {
        ((index == Index ? get(value.template emplace<Index>()) : void()), ...);
    }

    std::string_view take(std::size_t count) {
        const std::string_view rest = bytes.substr(count);
        return std::exchange(bytes, rest).substr(0, count);
    }
};

}  // namespace loadlint::serialise

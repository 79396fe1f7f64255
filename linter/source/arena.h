#pragma once

#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace loadlint {

template <class T>
using List = std::span<const T>;

/// Holds the nodes of one file's trees and frees them at once. Nodes own nothing, so none needs a destructor.
class Arena {
public:
    template <class T>
    T* make(T value = {}) {
        static_assert(std::is_trivially_destructible_v<T>);
        return new (memory_.allocate(sizeof(T), alignof(T))) T(value);
    }

    /// `count` default values, to be filled in.
    template <class T>
    std::span<T> array(std::size_t count) {
        static_assert(std::is_trivially_destructible_v<T>);
        if (count == 0) return {};
        T* items = static_cast<T*>(memory_.allocate(sizeof(T) * count, alignof(T)));
        std::uninitialized_default_construct_n(items, count);
        return {items, count};
    }

    template <class T>
    List<T> copy(List<T> items) {
        const std::span<T> copies = array<T>(items.size());
        std::copy(items.begin(), items.end(), copies.begin());
        return copies;
    }
    template <class T>
    List<T> copy(const std::vector<T>& items) {
        return copy(List<T>(items));
    }
    template <class T>
    List<T> list(std::initializer_list<T> items) {
        return copy(List<T>(items.begin(), items.size()));
    }
    std::string_view keep(std::string_view text) { return {copy(List<char>(text)).data(), text.size()}; }

private:
    std::pmr::monotonic_buffer_resource memory_{std::size_t{64} << 10U};
};

}  // namespace loadlint

#pragma once

#include <windows.h>

#include <memory>
#include <string>
#include <string_view>
#include <system_error>

/// Helpers for calling Windows.
namespace loadlint::platform {

inline std::error_code last_windows_error() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

/// Null if `handle` is invalid.
inline Handle owned(HANDLE handle) {
    return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, CloseHandle};
}

/// Empty if `flags` forbid a character of `bytes`.
inline std::wstring widened(std::string_view bytes, UINT code_page = CP_UTF8, DWORD flags = 0) {
    const auto size = static_cast<int>(bytes.size());
    std::wstring wide(bytes.size(), L'\0');
    wide.resize(MultiByteToWideChar(code_page, flags, bytes.data(), size, wide.data(), size));
    return wide;
}

inline std::string narrowed(std::wstring_view wide, UINT code_page = CP_UTF8) {
    const auto size = static_cast<int>(wide.size());
    std::string bytes(wide.size() * 4, '\0');
    bytes.resize(WideCharToMultiByte(code_page, 0, wide.data(), size, bytes.data(), size * 4, nullptr, nullptr));
    return bytes;
}

/// Calls a function that fills a buffer and returns the length, or the room that it needs. Empty if it fails.
template <class Fill>
std::wstring filled_by(Fill fill) {
    std::wstring text(MAX_PATH, L'\0');
    DWORD length = 0;
    while ((length = fill(text.data(), static_cast<DWORD>(text.size()))) >= text.size()) text.resize(length * 2);
    text.resize(length);
    return text;
}

}  // namespace loadlint::platform

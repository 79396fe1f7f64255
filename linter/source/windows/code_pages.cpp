#include <algorithm>
#include <cstring>
#include <utility>

#include "source/platform.h"
#include "source/text.h"
#include "source/windows/win32.h"

namespace loadlint::platform {
namespace {

// Windows numbers these two, but does not convert them.
constexpr UINT utf16_little_endian = 1200;
constexpr UINT utf16_big_endian = 1201;
constexpr UINT before_iso_8859 = 28590;

/// The code page that one of iconv's names stands for, if this machine has it.
std::optional<UINT> code_page_named(const std::string& spelt) {
    static constexpr std::pair<std::string_view, UINT> named[] = {{"UTF8", CP_UTF8},
                                                                  {"UTF16", utf16_little_endian},
                                                                  {"UTF16LE", utf16_little_endian},
                                                                  {"UTF16BE", utf16_big_endian},
                                                                  {"ASCII", 20127},
                                                                  {"USASCII", 20127},
                                                                  {"LATIN1", 28591},
                                                                  {"LATIN2", 28592},
                                                                  {"LATIN5", 28599},
                                                                  {"LATIN9", 28605},
                                                                  {"SHIFTJIS", 932},
                                                                  {"SJIS", 932},
                                                                  {"WINDOWS31J", 932},
                                                                  {"EUCJP", 20932},
                                                                  {"GBK", 936},
                                                                  {"GB2312", 936},
                                                                  {"GB18030", 54936},
                                                                  {"EUCKR", 949},
                                                                  {"UHC", 949},
                                                                  {"BIG5", 950},
                                                                  {"TIS620", 874},
                                                                  {"KOI8R", 20866},
                                                                  {"KOI8U", 21866},
                                                                  {"MACINTOSH", 10000}};
    static constexpr std::pair<std::string_view, UINT> numbered[] = {
        {"CP", 0}, {"WINDOWS", 0}, {"IBM", 0}, {"MS", 0}, {"ISO8859", before_iso_8859}};

    std::string name = upper(spelt);
    std::erase_if(name, [](char c) { return c == '-' || c == '_'; });
    UINT page = 0;
    for (const auto& [prefix, base] : numbered) {
        const auto number = name.starts_with(prefix) ? parse_integer(name.substr(prefix.size())) : std::nullopt;
        if (number && *number > 0 && *number <= UINT16_MAX) page = base + static_cast<UINT>(*number);
    }
    for (const auto& [known, number] : named) page = name == known ? number : page;
    // The lowest numbers stand for the machine's own code pages.
    const bool is_known =
        page == utf16_little_endian || page == utf16_big_endian || (page > CP_THREAD_ACP && IsValidCodePage(page) != 0);
    return is_known ? std::optional(page) : std::nullopt;
}

bool is_utf16(UINT page) {
    return page == utf16_little_endian || page == utf16_big_endian;
}

std::wstring in_order_of(UINT page, std::wstring units) {
    if (page == utf16_big_endian) {
        for (wchar_t& unit : units) unit = static_cast<wchar_t>(unit << 8U | unit >> 8U);
    }
    return units;
}

/// Empty if a character is invalid.
std::wstring decoded(std::string_view bytes, UINT page) {
    if (is_utf16(page)) {
        std::wstring units(bytes.size() / 2, L'\0');
        std::copy_n(bytes.data(), units.size() * 2, reinterpret_cast<char*>(units.data()));
        units = in_order_of(page, std::move(units));
        const bool is_valid = bytes.size() % 2 == 0 &&
                              WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units.data(),
                                                  static_cast<int>(units.size()), nullptr, 0, nullptr, nullptr) != 0;
        return is_valid ? units : std::wstring{};
    }
    const std::wstring wide = widened(bytes, page, MB_ERR_INVALID_CHARS);
    // Windows reads the unassigned bytes of its own code pages as control characters, where iconv refuses them.
    const bool is_own_page = page >= 874 && page <= 1258;
    const auto is_control = [](wchar_t unit) { return unit >= 0x80 && unit <= 0x9F; };
    return is_own_page && std::ranges::any_of(wide, is_control) ? std::wstring{} : wide;
}

std::string encoded(const std::wstring& wide, UINT page) {
    if (!is_utf16(page)) return narrowed(wide, page);
    return {reinterpret_cast<const char*>(in_order_of(page, wide).data()), wide.size() * 2};
}

/// Windows does not tell where it gave up, so this goes a character at a time.
std::size_t bytes_from_first_invalid(std::string_view bytes, UINT page) {
    constexpr std::size_t longest_character = 4;
    for (std::size_t length = 1; length <= std::min(longest_character, bytes.size()); ++length) {
        if (!decoded(bytes.substr(0, length), page).empty()) bytes.remove_prefix(std::exchange(length, 0));
    }
    return std::max<std::size_t>(bytes.size(), 1);
}

}  // namespace

std::optional<Conversion> convert(std::string_view bytes, const std::string& from, const std::string& to) {
    const std::optional<UINT> source = code_page_named(from);
    const std::optional<UINT> target = code_page_named(to);
    if (!source || !target) return std::nullopt;
    if (bytes.empty()) return Conversion{};
    const std::wstring wide = decoded(bytes, *source);
    if (wide.empty()) return Conversion{.unread = bytes_from_first_invalid(bytes, *source)};
    std::string result = encoded(wide, *target);
    // Windows replaces a character that a code page lacks with a similar one.
    if (*target != CP_UTF8 && decoded(result, *target) != wide) return Conversion{.unread = bytes.size()};
    return Conversion{std::move(result)};
}

}  // namespace loadlint::platform

// libstdc++ 12.2 reads a narrow std::filesystem::path in the C locale, although it writes one as UTF-8 (GCC bug 95048).
// The linker puts this function in the place of the one that it uses, codecvt<wchar_t, char>::do_in.
#include <algorithm>
#include <cwchar>
#include <locale>

#include "source/windows/win32.h"

namespace loadlint::platform {

extern "C" std::codecvt_base::result __wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_(
    const void* /*facet*/, std::mbstate_t& /*state*/, const char* from, const char* from_end, const char*& from_next,
    wchar_t* to, const wchar_t* to_end, wchar_t*& to_next) {
    const std::wstring wide = widened({from, from_end});
    const bool fits = std::ssize(wide) <= to_end - to;
    from_next = fits ? from_end : from;
    to_next = fits ? std::ranges::copy(wide, to).out : to;
    return fits ? std::codecvt_base::ok : std::codecvt_base::partial;
}

}  // namespace loadlint::platform

#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "source/errors.h"

namespace loadlint {

/// The workbook is intact as far as it was read, but unpacks to more than a limit allows.
class OversizedWorkbook : public ReadError {
public:
    explicit OversizedWorkbook(const std::string& cause) : ReadError({}, cause) {}
};

/// Whether the bytes start as an `.xlsx` file does.
bool is_zip(std::string_view bytes);

/// The first sheet whose top rows pass `is_wanted`, as CSV with the sheet's row numbers for line numbers. Only the top
/// of any other sheet is unpacked. Empty if none passes. Throws `ReadError`.
std::string sheet_as_text(std::string_view bytes, const std::function<bool(std::string_view top)>& is_wanted);

}  // namespace loadlint

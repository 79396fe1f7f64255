#pragma once

#include <string_view>

#include "model/file_model.h"

namespace loadlint {

/// Reads a JSON or XML document or a downloaded table, which are all recognised by content. Throws `ReadError`.
void read_export(FileModel& file);

/// Whether a header that some reader knows stands near the top of `text`.
bool has_known_table(std::string_view text, const Settings& settings);

}  // namespace loadlint

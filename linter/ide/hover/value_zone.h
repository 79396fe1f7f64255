#pragma once

#include <string>

#include "ide/names/named_file.h"

namespace loadlint::ide {

/// "UTC, from CURRENT_UTCTIMESTAMP in hana/BOOK.hdbprocedure". Empty if the value is no time, or its zone is not known.
std::string zone_of(const Mention& mention, const NamedFile& file);

}  // namespace loadlint::ide

#pragma once

#include <string_view>

namespace loadlint {

/// How `FileModel::unread` ends for a script that is plainly another database's.
constexpr std::string_view other_database_reason = " script: loadlint reads only HANA's SQL";

/// Fact: HANA would refuse this `.sql` file, but nothing in it shows that it is meant for HANA.
struct DoubtfulScript {
    /// It has syntax of another database, though too little to be sure that it is that database's.
    bool has_foreign_form = false;
    /// It has such forms so often that they are no slip.
    bool repeats_foreign_form = false;
};

/// Fact: this `.sql` file mixes SQL Server's forms with some that SQL Server lacks, as code on its way to HANA does.
struct PortedScript {};

}  // namespace loadlint

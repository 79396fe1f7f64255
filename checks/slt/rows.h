#pragma once

#include <initializer_list>
#include <map>
#include <vector>

#include "checks/rule.h"
#include "model/project.h"
#include "model/slt.h"

/// What the SLT rules share.
namespace loadlint::slt {

/// The rows of the downloads that have all the `needed` columns. Another download is reported as not checked, unless
/// its table is not meant to have them and one that does covers the same mass transfers.
std::vector<const TableStatus*> rows_with(std::initializer_list<Column> needed, const Project& project, Report& report);

void report_unknown_value(const TableStatus& row, Column column, std::string_view text, Report& report);

/// Findings that are the same for a table in several downloads of one folder become one.
class TableFindings {
public:
    explicit TableFindings(const Project& project) : project_(project) {}

    void add(const TableStatus& row, std::string_view fault, std::string_view help, Level level = Level::error);
    void hand_to(Report& report);

private:
    const Project& project_;
    std::map<std::pair<std::string_view, std::string>, Finding> by_folder_and_message_;
};

/// Downloads in one folder are taken to be of one system.
std::string_view folder_of(const TableStatus& row, const Project& project);

}  // namespace loadlint::slt

#include "readers/sqlscript/worksheet.h"

namespace loadlint::sqlscript {

void Worksheet::add_stray_lines(std::size_t count) {
    signs_ += count;
    stray_lines_ += count;
}

void Worksheet::add_missing_semicolon(bool is_sign) {
    missing_semicolons_.push_back(file_.syntax_faults.size() - 1);
    if (is_sign) ++signs_;
    settle_if_many();
}

void Worksheet::add_loose_faults(std::size_t first) {
    for (; first < file_.syntax_faults.size(); ++first) loose_faults_.push_back(first);
    settle_if_many();
}

/// The reader gives up on a file with many errors, which must not happen for what will be notes.
void Worksheet::settle_if_many() {
    constexpr std::size_t many = 25;
    if (missing_semicolons_.size() + loose_faults_.size() >= many) settle();
}

void Worksheet::settle() {
    const bool has_person = has_shown_query_ || stray_lines_ > 0;
    const bool has_enough_signs = stray_lines_ >= 2 || (has_person ? 10 * signs_ >= semicolons_ : signs_ > semicolons_);
    // It cannot run as a whole, and somebody looks at its rows.
    file_.keeps_drafts = file_.keeps_drafts || (has_harmless_gap_ && has_shown_query_);
    // Queries that only a blank line sets apart, in a file without any semicolon, were never run together.
    const bool is_run_apart = has_harmless_gap_ && has_shown_query_ && semicolons_ == 0;
    if ((signs_ < 2 && !is_run_apart) || !has_enough_signs) return;
    excuse(missing_semicolons_);
    if (!has_person) return;
    file_.keeps_drafts = file_.keeps_drafts || stray_lines_ > 0 || !loose_faults_.empty();
    excuse(loose_faults_);
}

void Worksheet::excuse(std::vector<std::size_t>& faults) {
    for (const std::size_t place : faults) {
        SyntaxFault& fault = file_.syntax_faults[place];
        fault.level = Level::note;
        fault.message += " (in a worksheet)";
    }
    excused_count_ += faults.size();
    faults.clear();
}

}  // namespace loadlint::sqlscript

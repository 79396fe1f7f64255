#include "ide/typing/scanned_sql.h"

#include <algorithm>

#include "readers/sqlscript/parse/scanner.h"

namespace loadlint::ide {

std::vector<SqlRegion> sql_regions_of(const BoundFile& file) {
    if (file.model().kind == "hana-sql") return {{Span::between(0, file.text().size())}};
    std::vector<SqlRegion> regions;
    for (const Routine& routine : file.routines()) {
        if (routine.language != Language::amdp || routine.kind == RoutineKind::view) continue;
        // The method's head is ABAP, and ends with a full stop.
        const std::size_t stop = file.text().find('.', routine.name_span.end);
        if (!routine.name_span.empty() && stop < routine.span.end)
            regions.push_back({Span::between(stop + 1, routine.span.end), true});
    }
    return regions;
}

std::optional<SqlRegion> sql_region_at(const BoundFile& file, std::uint32_t offset) {
    for (const SqlRegion& region : sql_regions_of(file)) {
        if (region.span.contains({offset, offset})) return region;
    }
    return std::nullopt;
}

ScannedSql::ScannedSql(std::string_view text, bool is_amdp) : text_(text), lowering_(model_, text, map_) {
    lowering_.routine = &routine_;
    sqlscript::Scanner scanner(lowering_.folded(), is_amdp);
    for (std::vector<Token> statement; tokens_.empty() || tokens_.back().code != Tok::end_of_input;) {
        scanner.scan_statement(statement);
        tokens_.insert(tokens_.end(), statement.begin(), statement.end());
    }
    tokens_.pop_back();
    comments_ = scanner.comments();
}

std::size_t ScannedSql::enclosing_bracket(std::size_t index) const {
    for (int depth = 0; code(--index) != Tok::semicolon;) {
        if (code(index) == Tok::close) ++depth;
        if (code(index) == Tok::open && depth-- == 0) return index;
    }
    return nowhere;
}

bool ScannedSql::ends_in_prose() const {
    if (code(size() - 1) == Tok::unclosed) {
        const std::string_view last = word(size() - 1);
        return last.find('\'') < 2 || last.starts_with("/*");
    }
    return !comments_.empty() && comments_.back().end == text_.size() && !text_.ends_with("*/");
}

}  // namespace loadlint::ide

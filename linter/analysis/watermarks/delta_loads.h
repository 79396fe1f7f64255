#pragma once

#include <deque>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>

#include "analysis/variables/uses.h"
#include "analysis/watermarks/rows.h"
#include "analysis/watermarks/value_trace.h"

namespace loadlint {

/// One side of a window: `column > limit`, `column <= limit`...
struct Bound {
    const Expr* comparison = nullptr;
    const Expr* column = nullptr;
    const Expr* limit = nullptr;
    bool is_lower = false;
    bool is_strict = false;
};

/// A statement that selects rows, or opens a cursor over rows, above a value read from a table.
struct DeltaLoad {
    const Statement* statement = nullptr;
    Bound lower;
    std::optional<Bound> upper;
    /// The filtered column, and the column that the lower bound is read from.
    ValueSource changed;
    ValueSource watermark;
    /// The lower bound has no other source than the watermark, but for parameters that it stands in for when NULL.
    bool is_only_source = false;
    /// Of the control table's row; see `row_key_of`.
    std::string row_key;

    /// "LOAD_CONTROL.LAST_LOADED".
    std::string watermark_name() const;
};

/// Whether the statement can add rows to the stored table.
bool adds_rows_to(const Statement& statement, const TableRef& table);

/// A value that a statement stores into a column of a table.
struct StoredValue {
    const Statement* statement = nullptr;
    Span span;
    ValueSources sources;
};

/// The delta loads of one routine. Costs one pass over its expressions unless it compares a column with something
/// that could be a watermark.
class DeltaLoads {
public:
    explicit DeltaLoads(const Routine& routine);

    const std::vector<DeltaLoad>& all() const { return loads_; }
    /// The first load, if all start from one watermark. Otherwise null.
    const DeltaLoad* of_only_watermark() const { return has_one_watermark_ ? loads_.data() : nullptr; }

    /// What the routine stores into the load's watermark.
    std::vector<StoredValue> advances_of(const DeltaLoad& load) const;

    /// The write that stores the load's rows: the load itself, or the only one that takes them from its table variable
    /// or cursor. Otherwise null.
    const Statement* write_of(const DeltaLoad& load) const;

private:
    /// The writes to a table that holds a watermark.
    struct Writes {
        std::vector<const Statement*> statements;
        std::deque<std::string> row_keys;
        RowIndex rows;
    };

    void add_load(const Bound& lower, const std::vector<Bound>& all_bounds);
    void index_writes();
    /// The first read of one of the variables from that place in the source on, or null.
    const Expr* next_read(const std::set<const Variable*>& variables, std::uint32_t from) const;

    const Routine& routine_;
    std::vector<DeltaLoad> loads_;
    bool has_one_watermark_ = false;
    /// By the table's name.
    std::unordered_map<std::string_view, Writes> writes_;
};

}  // namespace loadlint

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/effects.h"
#include "model/table.h"

namespace loadlint {

/// Which rows a run takes from its source.
enum class Extraction : std::uint8_t {
    unknown,
    /// All of them, every time.
    full,
    /// Those of a window that moves from run to run: a filter on a variable, a routine or the target's maximum.
    moving_window,
    /// The changes since the last run, tracked by the product.
    delta,
    /// Changes, in a run that never completes.
    continuous,
};

/// What a run does to the rows that its target already has.
enum class WriteMode : std::uint8_t {
    unknown,
    /// Inserts, whatever is there.
    append,
    /// Overwrites by key; without a key, only inserts.
    upsert,
    /// Adds amounts to those already there.
    sum,
    /// Empties the target, or the part that it loads, first.
    replace,
    remove,
};

/// A column's name, where a load mentions it.
struct ColumnName {
    std::string name;
    Span span;
};

/// How one column of the target is filled.
struct Mapping {
    ColumnName target;
    /// The source columns that the value is made of; none for a constant.
    std::vector<ColumnName> sources;
    /// The value is its one source column, unchanged.
    bool is_plain_copy = false;
    /// The optional side of an outer join that the value comes from, if nothing replaces its NULL.
    std::optional<Reference> optional_table;
};

/// One table that a load writes, and the rows that go into it.
struct LoadTarget {
    Reference table;
    Extraction extraction = Extraction::unknown;
    WriteMode mode = WriteMode::unknown;
    /// The setting that says so.
    Span mode_span;
    /// The product's words for the setting that makes a rerun safe, for help texts: "Delete All Before Loading".
    std::string rerun_remedy;
    /// All its rows are committed at once, so a failed run leaves none.
    bool is_one_transaction = false;

    /// The load's own copy of the target's definition. Without one, the project's counts.
    std::optional<Table> definition;
    /// The columns that arrive at the mappings, if the export lists them.
    std::optional<Table> source;
    std::vector<Mapping> mappings;
    /// Unmapped target columns are filled by name, or by code that the export does not show.
    bool fills_unmapped_columns = false;
    /// The source columns that filters name.
    std::vector<ColumnName> filtered_columns;
};

/// Fact: a Datasphere flow, a DTP, or a Data Services data flow.
struct Load {
    ObjectName name;
    Location where;
    /// For messages: "replication flow", "DTP".
    std::string noun;
    Effects effects;
    std::vector<LoadTarget> targets;
};

/// Fact: what a CDS view offers to those who extract from it. The name is in upper case.
struct ExtractionView {
    ObjectName name;
    Location where;
    bool is_extraction_enabled = false;
    bool has_change_data_capture = false;
    /// A delta by time stamp, which replication flows cannot use.
    bool has_delta_by_element = false;
    bool has_key = false;
};

}  // namespace loadlint

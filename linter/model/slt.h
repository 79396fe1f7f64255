#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/options.h"
#include "source/span.h"

/// SAP LT Replication Server: the status and settings of the tables of a mass transfer.
namespace loadlint::slt {

enum class Column : std::uint8_t {
    table,
    mass_transfer,
    trigger_state,
    failed,
    logging_table_created,
    write_behaviour,
    action,
    in_process,
};

/// The keys of `[slt-columns]`, in the order of `Column`.
inline constexpr ConfigurationKey column_keys[] = {
    {"table"},           {"mass-transfer"}, {"trigger-state"}, {"failed"}, {"logging-table-created"},
    {"write-behaviour"}, {"action"},        {"in-process"},
};

constexpr std::string_view key_of(Column column) {
    return column_keys[static_cast<std::size_t>(column)].name;
}

enum class Flag : std::uint8_t { unknown, unset, set };

enum class TriggerState : std::uint8_t {
    unknown,
    /// None has been created, as for a table that is only loaded.
    none,
    active,
    switched_off,
    no_delete_trigger,
    insert_trigger_only,
    no_second_update_or_delete_trigger,
    /// Some are missing, and the text does not say which.
    incomplete,
};

enum class WriteBehaviour : std::uint8_t {
    unknown,
    not_set,
    array_insert,
    single_insert,
    array_modify,
    array_insert_with_duplicate_list,
    sum_up,
    dynamic_single_insert,
    update_set,
    remove,
};

/// A cell and its meaning.
template <class Meaning>
struct Coded {
    Meaning value{};
    std::string text;
};

/// One row of a download.
struct TableStatus {
    /// In upper case.
    std::string table;
    /// Three characters; empty if the download does not say.
    std::string mass_transfer;
    Location where;
    Coded<TriggerState> triggers;
    Coded<Flag> failed;
    Coded<Flag> logging_table_created;
    Coded<WriteBehaviour> write_behaviour;
    bool is_in_process = false;
    /// Its action says that it is stopped or only loaded, so nobody expects its changes.
    bool is_out_of_replication = false;

    std::string title() const { return mass_transfer.empty() ? table : table + " in mass transfer " + mass_transfer; }
};

/// Fact: a download of an SLT table, or of a list in LTRC.
struct Download {
    /// Its header.
    Location where;
    std::vector<Column> columns;
    /// Those that the SLT table is known to have, if the download says which table it is.
    std::vector<Column> due_columns;
    std::vector<TableStatus> rows;
};

}  // namespace loadlint::slt

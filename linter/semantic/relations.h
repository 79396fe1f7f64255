#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <set>

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include "semantic/bindings.h"
#include "source/hash.h"

namespace loadlint {

/// The relations of the tables and views that list all their columns. Each is made once, and all files share its
/// fields.
class StoredRelations {
public:
    explicit StoredRelations(std::span<const Symbol> symbols) : symbols_(symbols), by_symbol_(symbols.size()) {}

    /// `table` is one of the symbols. Thread-safe.
    const Relation& of(const Symbol& table);

private:
    const Relation* make(const Symbol& table);

    std::span<const Symbol> symbols_;
    /// Null until it is asked for.
    std::vector<std::atomic<const Relation*>> by_symbol_;
    std::mutex mutex_;
    Arena arena_;
    /// Binding waits mostly for memory, so columns of one name or type share it.
    absl::flat_hash_set<std::string_view, TextHash> names_;
    std::set<DataType> types_;
    std::deque<Resolution> resolutions_;
};

/// Makes the relations of one file, in its arena.
class Relations {
public:
    /// Without `symbols`, no name means a symbol.
    Relations(Arena& arena, const SymbolIndex* symbols);

    /// One gap.
    const Relation* unknown() const { return unknown_; }
    const Relation* dummy() const { return dummy_; }

    /// Of the table, view, type or table function that a name means.
    const Relation* of(const ObjectUse& object);
    /// Of a table parameter of `routine`.
    const Relation* of(const Parameter& parameter, const Symbol& routine, std::string_view name);
    const Relation* declared(List<ColumnDefinition> columns, std::string_view name);
    /// Its FROM items and expressions must be bound.
    const Relation* of(const Select& select);
    /// Its terms must be bound.
    const Relation* of(const Query& query);
    /// `relation` under a list of new column names, which may be empty.
    const Relation* renamed(const Relation& relation, List<Identifier> names);
    /// The same columns under another name, with the rows of `query`, which may be null.
    const Relation* alike(const Relation& relation, std::string_view name, const Query* query);
    const Relation* with_gap(const Relation& relation);
    /// Of a variable that holds one of two relations with the same column names.
    const Relation* either(const Relation& a, const Relation& b);

private:
    Relation* make(Relation relation, List<Field> fields);
    Relation* make_base(Relation relation);
    Relation* make_base(Relation relation, const std::vector<Column>& columns, bool has_gap);
    void add_copies(const Resolution& ambiguous, Relation& relation);
    void add_all_of(const TableRef& table, Relation& result);

    Arena& arena_;
    const SymbolIndex* symbols_;
    NameIndex index_;
    NameIndex tables_;
    /// The relation being made.
    std::vector<Field> fields_;
    absl::flat_hash_map<const Resolution*, const Relation*> stored_;
    const Relation* unknown_;
    const Relation* dummy_;
};

}  // namespace loadlint

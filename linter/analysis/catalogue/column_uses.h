#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/facts.h"
#include "model/object_name.h"

namespace loadlint {

struct FileModel;

/// The places where SQL names a column that only tables of the database can supply. SQL is mostly such places, so
/// names and tables are stored once and referred to by number.
struct ColumnUses {
    using Index = std::uint16_t;

    struct Table {
        Index owner = 0;
        Index name = 0;
        /// It is a variable's type.
        bool may_be_type = false;
        /// The use may mean the next table instead.
        bool has_alternative = false;
    };
    struct Use {
        std::uint32_t begin = 0;
        /// With its quotes.
        std::uint8_t size = 0;
        Index name = 0;
        /// The first of the tables that it may mean.
        Index table = 0;
    };
    /// The uses from `first_use` on stand in this routine.
    struct Owner {
        Index title = 0;
        std::uint32_t first_use = 0;
    };

    Product product{};
    std::vector<std::string_view> names;
    std::vector<Table> tables;
    std::vector<Owner> owners;
    std::vector<Use> uses;
};

/// Fact: a `ColumnUses` that stays packed, so that a check holds one file's at a time.
struct PackedColumnUses {
    FileId file{};
    std::string_view bytes;

    ColumnUses unpack() const { return serialise::Reader{bytes}.get<ColumnUses>(); }
};

/// Fact: a column that the routine's own subqueries and table variables surely lack.
struct UnselectedColumn {
    std::string name;
    Location where;
    std::string object;
    /// For messages: an alias, a variable, or "the subquery".
    std::string source;
    std::vector<std::string> columns;
};

/// Collector of both facts. A statement's repeated uses of one column count once.
void collect_column_uses(const FileModel& file, Facts& facts);

}  // namespace loadlint

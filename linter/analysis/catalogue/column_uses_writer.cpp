#include "analysis/catalogue/column_uses_writer.h"

#include <algorithm>
#include <limits>

#include "source/hash.h"

namespace loadlint {
namespace {

constexpr std::size_t slot_count = 4096;
/// A fact is closed at this many names or tables, which keeps the slots sparse.
constexpr std::size_t most_entries = slot_count / 2;
constexpr std::size_t most_alternatives = 200;
/// How far back a repeated use or table is looked for, so that a huge statement takes linear time.
constexpr std::size_t look_back = 64;

std::size_t recent_from(std::size_t first, std::size_t size) {
    return std::max(first, size - std::min(size, look_back));
}

}  // namespace

void ColumnUsesWriter::add(const Identifier& column, List<NamedTable> tables, const Routine& routine,
                           const Statement* statement) {
    if (column.span.size() > std::numeric_limits<std::uint8_t>::max() || tables.size() > most_alternatives) return;
    const Product product = routine.language == Language::datasphere_sql ? Product::datasphere : Product::hana;
    if (uses_.names.size() > most_entries || uses_.tables.size() > most_entries || product != uses_.product) flush();
    uses_.product = product;
    if (std::exchange(routine_, &routine) != &routine)
        uses_.owners.push_back({number_of(routine.title), static_cast<std::uint32_t>(uses_.uses.size())});
    if (std::exchange(statement_, statement) != statement) {
        first_use_ = uses_.uses.size();
        first_table_ = uses_.tables.size();
    }

    const ColumnUses::Use use{column.span.begin, static_cast<std::uint8_t>(column.span.size()), number_of(column.text),
                              number_of(tables)};
    for (std::size_t i = recent_from(first_use_, uses_.uses.size()); i < uses_.uses.size(); ++i) {
        if (uses_.uses[i].name == use.name && uses_.uses[i].table == use.table) return;
    }
    uses_.uses.push_back(use);
}

ColumnUses::Index ColumnUsesWriter::number_of(std::string_view name) {
    slots_.resize(slot_count);
    std::size_t slot = hash_of(name) % slot_count;
    while (slots_[slot] != 0 && uses_.names[slots_[slot] - 1] != name) slot = (slot + 1) % slot_count;
    if (slots_[slot] == 0) {
        uses_.names.push_back(name);
        slots_[slot] = static_cast<Index>(uses_.names.size());
    }
    return static_cast<Index>(slots_[slot] - 1);
}

ColumnUses::Index ColumnUsesWriter::number_of(List<NamedTable> tables) {
    for (std::size_t i = recent_from(first_table_, named_.size()); i + tables.size() <= named_.size(); ++i) {
        std::size_t same = 0;
        while (same < tables.size() && named_[i + same] == tables[same] &&
               uses_.tables[i + same].has_alternative == (same + 1 < tables.size())) {
            ++same;
        }
        if (same == tables.size()) return static_cast<Index>(i);
    }
    for (const NamedTable& table : tables) {
        named_.push_back(table);
        uses_.tables.push_back({number_of(table.name->qualifier()), number_of(table.name->last()), table.may_be_type,
                                &table != &tables.back()});
    }
    return static_cast<Index>(named_.size() - tables.size());
}

void ColumnUsesWriter::flush() {
    if (uses_.uses.empty()) return;
    serialise::Writer writer;
    writer.put(uses_);
    facts_.add(PackedColumnUses{file_, writer.bytes});
    uses_ = {};
    slots_.clear();
    named_.clear();
    routine_ = nullptr;
    first_use_ = first_table_ = 0;
}

}  // namespace loadlint

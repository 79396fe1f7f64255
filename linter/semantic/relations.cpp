#include "semantic/relations.h"

#include <fmt/format.h>

#include "model/functions/functions.h"
#include "semantic/rows.h"

namespace loadlint {
namespace {

/// Queries that each take `*` twice from the one before would double in width at every step.
constexpr std::size_t most_fields_by_star = 4'000;

constexpr std::size_t usual_columns = 12;
constexpr std::size_t usual_tables = 28;

const DataType* if_known(const DataType& type) {
    return type.family == TypeFamily::unknown && type == DataType{} ? nullptr : &type;
}

bool has_unknown_order(const Symbol& table) {
    return table.traits.has_unknown_order || table.traits.gains_columns;
}

void describe(Field& field, const Column& column, const Relation* base) {
    field.base = base;
    field.name = column.name;
    field.type = if_known(column.type);
    field.is_hidden = column.is_hidden;
    field.column = &column;
}

}  // namespace

const Relation& StoredRelations::of(const Symbol& table) {
    std::atomic<const Relation*>& known = by_symbol_[&table - symbols_.data()];
    if (known == nullptr) {
        const std::scoped_lock lock(mutex_);
        if (known == nullptr) known = make(table);
    }
    // Its columns are looked up next, and fetching them side by side takes hardly longer than fetching one.
    constexpr std::size_t most_prefetched = 24;
    const Relation& relation = *known;
    __builtin_prefetch(relation.tags.data());
    for (const Field& field : relation.fields.first(std::min(relation.fields.size(), most_prefetched)))
        __builtin_prefetch(&field.type);
    return relation;
}

const Relation* StoredRelations::make(const Symbol& table) {
    // It stands for all the places that name the table.
    const ObjectUse* use = arena_.make(ObjectUse{{arena_.list({Identifier{table.name.name}})},
                                                 kinds::relation,
                                                 &resolutions_.emplace_back(Resolution{Outcome::found, &table})});
    Relation* relation = arena_.make(Relation{
        .name = table.name.name, .symbol = &table, .object = use, .has_unknown_order = has_unknown_order(table)});
    const std::span<char> tags = arena_.array<char>(table.columns.size());
    const std::span<Field> fields = arena_.array<Field>(table.columns.size());
    for (std::size_t i = 0; i < fields.size(); ++i) {
        Field& field = fields[i];
        describe(field, table.columns[i], relation);
        field.name = *names_.insert(field.name).first;
        if (field.type != nullptr) field.type = &*types_.insert(*field.type).first;
        tags[i] = name_tag(field.name);
    }
    relation->fields = fields;
    relation->tags = {tags.data(), tags.size()};
    return relation;
}

Relations::Relations(Arena& arena, const SymbolIndex* symbols) : arena_(arena), symbols_(symbols) {
    fields_.reserve(usual_columns);
    fields_ = {{.is_gap = true}};
    unknown_ = make_base({});
    fields_ = {{.name = "DUMMY"}};
    dummy_ = make_base({.name = "DUMMY"});
}

Relation* Relations::make(Relation relation, List<Field> fields) {
    relation.fields = fields;
    relation.index = &index_;
    relation.has_gap = std::ranges::any_of(fields, &Field::is_gap);
    return arena_.make(relation);
}

/// Of `fields_`, which start from this relation.
Relation* Relations::make_base(Relation relation) {
    const std::span<Field> fields = arena_.array<Field>(fields_.size());
    std::ranges::copy(fields_, fields.begin());
    Relation* base = make(relation, fields);
    for (Field& field : fields) field.base = base;
    return base;
}

Relation* Relations::make_base(Relation relation, const std::vector<Column>& columns, bool has_gap) {
    const std::span<Field> fields = arena_.array<Field>(columns.size() + (has_gap ? 1 : 0));
    Relation* base = arena_.make(relation);
    base->fields = fields;
    base->index = &index_;
    base->has_gap = has_gap;
    for (std::size_t i = 0; i < columns.size(); ++i) describe(fields[i], columns[i], base);
    if (has_gap) fields.back() = {.is_gap = true, .base = base};
    return base;
}

/// What all the copies agree on is certain, and so is a column that all of them lack.
void Relations::add_copies(const Resolution& ambiguous, Relation& relation) {
    absl::flat_hash_map<std::string_view, std::pair<std::size_t, std::size_t>> place_and_count;
    for (const Symbol* copy : ambiguous.candidates) {
        for (const Column& column : copy->columns) {
            auto& [place, count] = place_and_count.try_emplace(column.name, fields_.size(), 0).first->second;
            if (count++ == 0)
                fields_.push_back({.name = column.name, .type = if_known(column.type), .column = &column});
            if (fields_[place].column->type != column.type) fields_[place].type = nullptr;
        }
    }
    for (Field& field : fields_) field.is_doubtful = place_and_count[field.name].second < ambiguous.candidates.size();
    relation.has_unknown_order = true;
    relation.doubt = arena_.keep(
        fmt::format("the definitions of {} differ in their columns; give each system a `[[scope]]`", relation.name));
}

const Relation* Relations::of(const ObjectUse& object) {
    const Resolution& meant = *object.resolution;
    if (stored_.empty()) stored_.reserve(usual_tables);
    const Relation*& known = stored_[&meant];
    if (known != nullptr) return known;

    if (meant && meant.synonym == nullptr && kinds::relation.has(meant->kind) && meant->is_complete &&
        !meant->traits.is_altered) {
        Relation* own = arena_.make(symbols_->relation_of(*meant));
        own->name = object.name.last();
        own->object = &object;
        return known = own;
    }

    const std::span<const Symbol* const> definitions = meant.definitions();
    Relation relation{.name = object.name.last(), .object = &object, .doubt = meant.doubt};
    fields_.clear();
    if (!definitions.empty()) {
        relation.symbol = definitions.front();
        relation.has_unknown_order = has_unknown_order(*relation.symbol);
    }
    if (meant.is_ambiguous()) add_copies(meant, relation);

    const bool is_listed = !definitions.empty() && std::ranges::all_of(definitions, &Symbol::is_complete);
    const bool is_altered =
        std::ranges::any_of(definitions, [](const Symbol* table) { return table->traits.is_altered; });
    if (!is_listed && !definitions.empty()) relation.doubt = {};
    if (is_listed && is_altered) {
        relation.doubt = arena_.keep(fmt::format(
            "{} is changed by ALTER TABLE; add its present definition in place of those statements", relation.name));
    }
    const bool has_gap = !is_listed || is_altered;
    if (meant) return known = make_base(relation, meant->columns, has_gap);
    if (has_gap) fields_.push_back({.is_gap = true});
    return known = make_base(relation);
}

const Relation* Relations::of(const Parameter& parameter, const Symbol& routine, std::string_view name) {
    if (parameter.columns.empty()) return unknown_;
    return make_base({.name = name, .symbol = &routine}, parameter.columns, false);
}

const Relation* Relations::declared(List<ColumnDefinition> columns, std::string_view name) {
    if (columns.empty()) return unknown_;
    fields_.clear();
    for (const ColumnDefinition& column : columns) {
        fields_.push_back({.name = column.name.text,
                           .type = if_known(column.type),
                           .is_hidden = column.is_hidden,
                           .label = &column.name});
    }
    return make_base({.name = name});
}

void Relations::add_all_of(const TableRef& table, Relation& result) {
    const Relation& source = fields_.size() > most_fields_by_star ? *unknown_ : *table.relation;
    result.has_unknown_order |= source.has_unknown_order || table.shares_columns;
    for (const Field& field : source.fields) {
        if (field.is_hidden) continue;
        Field& passed = fields_.emplace_back(field);
        passed.value = nullptr;
        passed.query = nullptr;
        passed.under = &field;
        passed.from = &table;
    }
}

const Relation* Relations::of(const Select& select) {
    Relation result;
    fields_.clear();
    for (const SelectItem& item : select.items) {
        const Expr& value = *item.value;
        if (value.kind != ExprKind::star) {
            const bool is_named = value.kind == ExprKind::column || value.kind == ExprKind::variable;
            const Identifier* label = item.alias ? &item.alias : is_named ? &value.name.parts.back() : nullptr;
            // What HANA calls a selected scalar variable is not settled, so that column has no name here.
            const bool is_scalar_variable =
                !item.alias && value.kind == ExprKind::variable && value.name.parts.size() == 1;
            Field& field = fields_.emplace_back();
            if (label != nullptr && !is_scalar_variable) field.name = label->text;
            field.type = value.value_type;
            field.label = label;
            field.value = &value;
        } else if (!value.name) {
            for (const TableRef& table : select.from) add_all_of(table, result);
        } else if (const TableRef* table = tables_.find(select.from, value.name.last(), &TableRef::visible_name)) {
            add_all_of(*table, result);
        } else {
            fields_.push_back(unknown_->fields[0]);
        }
    }
    return make(result, arena_.copy(fields_));
}

const Relation* Relations::of(const Query& query) {
    if (query.is_serialised) return unknown_;
    const Relation& first = result_of(query.terms[0]);
    if (query.terms.size() == 1) return alike(first, {}, &query);

    // The first side names the columns, and the others follow by position.
    fields_.clear();
    for (const Field& field : first.fields) {
        const auto position = static_cast<std::uint32_t>(fields_.size());
        fields_.push_back({.name = field.name,
                           .type = field.type,
                           .is_gap = field.is_gap,
                           .is_doubtful = field.is_doubtful,
                           .position = position,
                           .label = field.label,
                           .query = &query,
                           .base = field.is_gap || field.is_doubtful ? field.base : nullptr});
    }
    for (const QueryTerm& term : query.terms.subspan(1)) {
        const Relation& side = result_of(term);
        const bool lines_up = first.width() && side.width() == first.width();
        for (Field& field : fields_) {
            const Field* other = lines_up ? &side.fields[field.position] : nullptr;
            if (other != nullptr && other->value != nullptr && other->value->kind == ExprKind::null) continue;
            field.type = other != nullptr ? common_type(field.type, other->type, arena_) : nullptr;
        }
    }
    return make({.query = &query, .has_unknown_order = first.has_unknown_order}, arena_.copy(fields_));
}

const Relation* Relations::renamed(const Relation& relation, List<Identifier> names) {
    if (names.empty()) return &relation;
    const bool lines_up = relation.width() == names.size() && relation.fields.size() == names.size();
    fields_.clear();
    for (const Identifier& name : names) {
        const auto position = static_cast<std::uint32_t>(fields_.size());
        fields_.push_back({.name = name.text,
                           .type = lines_up ? relation.fields[position].type : nullptr,
                           .position = position,
                           .label = &name,
                           .query = relation.query});
    }
    // A list of the wrong length is one fault, which must not make every use of the rest another.
    if (relation.width() > names.size()) fields_.push_back(unknown_->fields[0]);
    return make({.name = relation.name, .query = relation.query}, arena_.copy(fields_));
}

const Relation* Relations::alike(const Relation& relation, std::string_view name, const Query* query) {
    Relation* copy = arena_.make(relation);
    copy->name = name;
    copy->query = query;
    return copy;
}

const Relation* Relations::either(const Relation& a, const Relation& b) {
    fields_.clear();
    for (const Field& field : a.fields) {
        fields_.push_back({.name = field.name,
                           .type = common_type(field.type, b.fields[fields_.size()].type, arena_),
                           .is_gap = field.is_gap,
                           .is_hidden = field.is_hidden,
                           .label = field.label});
    }
    return make_base({.name = a.name, .has_unknown_order = a.has_unknown_order || b.has_unknown_order});
}

const Relation* Relations::with_gap(const Relation& relation) {
    fields_.assign(relation.fields.begin(), relation.fields.end());
    fields_.push_back(unknown_->fields[0]);
    return make(relation, arena_.copy(fields_));
}

}  // namespace loadlint

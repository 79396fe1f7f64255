#include "engine/column_trace.h"

#include <algorithm>
#include <utility>

#include <absl/container/flat_hash_set.h>

#include "semantic/rows.h"

namespace loadlint {
namespace {

void add_once(std::vector<ObjectColumn>& columns, ObjectColumn column) {
    if (std::ranges::count(columns, column) == 0) columns.push_back(column);
}

/// With a stack of its own, since table variables can be chained deeper than the call stack.
class FieldTrail {
public:
    void add(const Field* field) {
        if (field != nullptr && seen_.insert(field).second) waiting_.push_back(field);
    }

    void add(const ColumnUse& use) {
        add(use.field);
        if (use.field != nullptr) return add_assigned(*use.field, *use.source.relation);
        if (use.outcome == Outcome::missing) return;
        for (const ColumnSource& source : use.candidates) add(source.relation->find(use.name->text));
    }

    std::vector<ObjectColumn> follow() {
        while (!waiting_.empty()) {
            const Field& field = *waiting_.back();
            waiting_.pop_back();
            if (field.under != nullptr) {
                add(field.under);
                add_assigned(*field.under, *field.from->relation);
            } else if (field.column != nullptr) {
                add_definitions(field);
            } else if (field.value != nullptr && field.value->column != nullptr) {
                add(*field.value->column);
            } else if (field.query != nullptr) {
                add_sides(*field.query, field.position);
            }
        }
        return std::move(found_);
    }

private:
    void add_definitions(const Field& field) {
        if (field.base == nullptr || field.base->object == nullptr) return;
        for (const Symbol* object : field.base->object->resolution->definitions()) {
            if (const Column* column = object->column(field.name)) add_once(found_, {object, column});
        }
    }

    /// A declared table variable has fields of its own, which take the assigned query's by position.
    void add_assigned(const Field& field, const Relation& variable) {
        if (variable.query != nullptr && field.base != nullptr && field.under == nullptr && field.query == nullptr)
            add_sides(*variable.query, static_cast<std::size_t>(&field - variable.fields.data()));
    }

    void add_sides(const Query& query, std::size_t position) {
        for (const QueryTerm& term : query.terms) {
            if (term.op == SetOperator::intersect || term.op == SetOperator::except) continue;
            const List<Field> fields = result_of(term).fields;
            if (position < fields.size() && std::ranges::none_of(fields.first(position), &Field::is_gap))
                add(&fields[position]);
        }
    }

    std::vector<const Field*> waiting_;
    absl::flat_hash_set<const Field*> seen_;
    std::vector<ObjectColumn> found_;
};

}  // namespace

std::vector<ObjectColumn> columns_behind(const ColumnUse& use) {
    FieldTrail trail;
    trail.add(use);
    return trail.follow();
}

std::vector<ObjectColumn> columns_behind(const Field& field) {
    FieldTrail trail;
    trail.add(&field);
    return trail.follow();
}

const Field* field_of(const Routine& view, const Column& column) {
    const RunQuery* run = view.body.size() == 1 ? view.body[0]->as<RunQuery>() : nullptr;
    if (run == nullptr) return nullptr;
    const Relation& result = *run->query->result;
    if (view.result_columns.empty()) return result.find(column.name);
    if (result.width() != view.result_columns.size()) return nullptr;
    for (std::size_t i = 0; i < view.result_columns.size(); ++i) {
        if (view.result_columns[i].name.text == column.name) return &result.fields[i];
    }
    return nullptr;
}

std::vector<ObjectColumn> ViewTracer::trail_of(ObjectColumn column) {
    return extended({column});
}

std::vector<ObjectColumn> ViewTracer::trail_of(const ColumnUse& use) {
    return extended(columns_behind(use));
}

std::vector<ObjectColumn> ViewTracer::extended(std::vector<ObjectColumn> trail) {
    for (std::size_t next = 0; next < trail.size(); ++next) {
        const auto [object, column] = trail[next];
        if (object->kind != SymbolKind::view) continue;
        const FileId id = object->where.file;
        const Routine* view = files_.try_emplace(id, workspace_, id).first->second.routine_of(*object);
        const Field* field = view != nullptr ? field_of(*view, *column) : nullptr;
        if (field == nullptr) continue;
        for (const ObjectColumn& source : columns_behind(*field)) add_once(trail, source);
    }
    return trail;
}

}  // namespace loadlint

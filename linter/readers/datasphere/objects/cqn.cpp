#include "readers/datasphere/objects/cqn.h"

#include "model/syntax/link.h"
#include "model/syntax/tree_builder.h"
#include "readers/datasphere/objects/cqn_writer.h"
#include "readers/datasphere/vocabulary.h"
#include "readers/sqlscript/embedded_expression.h"
#include "source/input_limits.h"

namespace loadlint::datasphere {
namespace {

template <class Spell>
Routine view_spelt_by(const Spell& spell, const Json& query, const Json& owner, Export& source) {
    FileModel& file = source.file;
    Routine view{
        .kind = RoutineKind::view,
        .language = Language::datasphere_sql,
        .name = object_named(owner.key, file),
        .title = std::string(owner.key),
        .name_span = owner.key_span,
        .span = query.span,
        .target = HanaTarget::cloud,
        .has_unseen_parameters = true,
        .has_own_symbol = true,
        .is_generated = true,
        .has_unknown_statements = true,
    };
    // An expression that SQL does not have must not hide what the query reads.
    for (const bool skips_operators : {false, true}) {
        CqnWriter writer(source.definitions, skips_operators);
        spell(writer);
        const Expr* value = sqlscript::read_expression(writer.sql, file);
        if (value->query == nullptr) continue;
        view.body = TreeBuilder(file.arena).body(value->query);
        view.has_unknown_statements = writer.has_unknown_sources;
        link_tree(view, file.arena);
        break;
    }
    return view;
}

/// A delta-capture table is written as a query on its `_Delta` partner.
bool is_query_view(const Json& definition) {
    return definition["query"] && !definition["@DataWarehouse.delta"];
}

/// The export's tables and views that a query reads, each after those that it reads itself.
class SourceOrder {
public:
    SourceOrder(const Json& query, const Members& definitions) : definitions_(definitions) { add_sources(query, 0); }

    std::vector<const Json*> sources;

private:
    void add_sources(const Json& query, std::size_t depth) {
        CqnWriter writer(definitions_, true);
        writer.query(query);
        for (const std::string_view name : writer.tables) {
            const Json& definition = definitions_[name];
            if (depth == limits::nesting || !seen_.insert(name).second) continue;
            if (is_query_view(definition)) add_sources(definition["query"], depth + 1);
            if (is_query_view(definition) || !definition["elements"].items.empty()) sources.push_back(&definition);
        }
    }

    const Members& definitions_;
    absl::flat_hash_set<std::string_view> seen_;
};

void spell_common_table(const Json& definition, CqnWriter& writer) {
    writer.name(definition.key, definition.key_span);
    writer.word("AS");
    if (is_query_view(definition)) return writer.query(definition["query"]);
    const Json& elements = definition["elements"];
    for (const Json& element : elements) {
        writer.word(&element == elements.items.data() ? "( SELECT" : ",");
        writer.name(element.key, element.key_span);
    }
    writer.word("FROM");
    writer.name(definition.key, definition.key_span);
    writer.word(")");
}

}  // namespace

Routine lower_query(const Json& definition, const Json& owner, Export& source) {
    const auto spell = [&](CqnWriter& writer) {
        writer.note_associations(definition);
        writer.query(definition["query"]);
    };
    return view_spelt_by(spell, definition["query"], owner, source);
}

Routine lower_with_sources(const Json& query, List<std::string_view> columns, const Json& owner, Export& source) {
    const std::vector<const Json*> sources = SourceOrder(query, source.definitions).sources;
    const auto spell = [&](CqnWriter& writer) {
        writer.word("(", query.span);
        for (const Json* definition : sources) {
            writer.word(definition == sources.front() ? "WITH" : ",");
            spell_common_table(*definition, writer);
        }
        for (const std::string_view& column : columns) {
            writer.word(&column == columns.data() ? "SELECT" : ",");
            writer.name(column, query.span);
        }
        writer.word("FROM");
        writer.query(query);
        writer.word(")", query.span);
    };
    return view_spelt_by(spell, query, owner, source);
}

const Query* query_of(const Routine& view) {
    const RunQuery* run = view.body.size() == 1 ? view.body[0]->as<RunQuery>() : nullptr;
    return run != nullptr ? run->query : nullptr;
}

}  // namespace loadlint::datasphere

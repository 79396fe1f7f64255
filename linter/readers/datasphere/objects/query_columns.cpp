#include "readers/datasphere/objects/query_columns.h"

#include "model/functions/functions.h"
#include "readers/datasphere/objects/query_tree.h"
#include "source/input_limits.h"
#include "source/text.h"

namespace loadlint::datasphere {
namespace {

using Sides = std::vector<const Json*>;

void add_sides(Sides& sides, const Sides& more) {
    // More would say nothing new, and would make long chains of joins costly.
    constexpr std::size_t most = 16;
    for (const Json* side : more) {
        if (sides.size() < most && std::ranges::find(sides, side) == sides.end()) sides.push_back(side);
    }
}

/// The result of a query, or one item of a FROM clause.
struct Relation {
    std::string_view alias;
    /// The name of its first stored table.
    const Json* first_table = nullptr;
    /// A stored table, which has whatever column is asked of it.
    bool is_stored = false;
    Sides optional_sides;
    std::vector<std::string_view> order;
    std::unordered_map<std::string_view, QueryColumn> columns;

    void add(std::string_view name, const QueryColumn& column) {
        if (columns.try_emplace(name, column).second) order.push_back(name);
    }
    QueryColumn column(std::string_view name) const {
        const auto found = columns.find(name);
        QueryColumn result = found == columns.end() ? QueryColumn{} : found->second;
        if (is_stored) result = {{}, first_table->text, name};
        add_sides(result.optional_sides, optional_sides);
        return result;
    }
};
using FromClause = std::vector<Relation>;

bool is_word(const Json& token, std::string_view word) {
    return equals_ignoring_case(token.string(), word);
}

QueryColumn referenced(const Json& path, const FromClause& from) {
    const std::string_view name = path[path.items.size() - 1].string();
    for (const Relation& relation : from) {
        const bool fits = path.items.size() == 1 ? from.size() == 1 || relation.columns.contains(name)
                                                 : path.items.size() == 2 && relation.alias == path[0].string();
        if (fits) return relation.column(name);
    }
    return {};
}

/// Whether an expression can have a value although an operand is NULL.
bool absorbs_null(const Json& value) {
    if (const Json& function = value["func"]) {
        // A function that HANA's table lacks, such as NVL, may absorb it too.
        const BuiltInFunction* built_in = find_built_in(upper(function.text));
        return value["xpr"] || built_in == nullptr || built_in->nulls == NullHandling::absorbs_null;
    }
    return value["SELECT"] || value["SET"] || std::ranges::any_of(value["xpr"], [](const Json& token) {
               return is_word(token, "case") || is_word(token, "over");
           });
}

QueryColumn value_of(const Json& value, const FromClause& from) {
    if (const Json& path = value["ref"]) return value["param"].is_true() ? QueryColumn{} : referenced(path, from);
    QueryColumn result;
    if (absorbs_null(value)) return result;
    for (const Json& operand : value[value["func"] ? "args" : "xpr"]) {
        if (operand.is_object()) add_sides(result.optional_sides, value_of(operand, from).optional_sides);
    }
    return result;
}

/// Reads a condition's flat tokens, and finds the optional sides without whose row it cannot hold.
class NullRejection {
public:
    NullRejection(const Json& tokens, const FromClause& from) : rest_(tokens.items), from_(from) {}

    Sides sides(std::size_t depth = 0) {
        std::optional<Sides> in_all_branches;
        Sides branch;
        const auto end_branch = [&] {
            if (in_all_branches) {
                std::erase_if(branch,
                              [&](const Json* side) { return std::ranges::count(*in_all_branches, side) == 0; });
            }
            in_all_branches = std::exchange(branch, {});
        };
        while (!rest_.empty() && depth < limits::nesting) {
            const Json& token = rest_.front();
            rest_ = rest_.subspan(1);
            if (is_word(token, ")")) break;
            if (is_word(token, "or")) end_branch();
            if (is_word(token, "(")) add_sides(branch, sides(depth + 1));
            if (token.is_object() && !is_null_test_next()) add_sides(branch, operand_sides(token, depth));
        }
        end_branch();
        return *in_all_branches;
    }

private:
    bool is_null_test_next() const {
        if (rest_.empty()) return false;
        return is_word(rest_[0], "is null") ||
               (rest_.size() > 1 && is_word(rest_[0], "is") && !is_word(rest_[1], "not"));
    }
    Sides operand_sides(const Json& operand, std::size_t depth) const {
        if (operand["xpr"] && !absorbs_null(operand)) return NullRejection(operand["xpr"], from_).sides(depth + 1);
        return value_of(operand, from_).optional_sides;
    }

    List<Json> rest_;
    const FromClause& from_;
};

/// A filter that needs a row of the optional side makes the join an inner one.
void apply_filter(const Json& condition, FromClause& from) {
    for (const Json* side : NullRejection(condition, from).sides()) {
        for (Relation& relation : from) {
            std::erase(relation.optional_sides, side);
            for (auto& [name, column] : relation.columns) std::erase(column.optional_sides, side);
        }
    }
}

class ColumnTracer {
public:
    explicit ColumnTracer(const Members& definitions) : definitions_(definitions) {}

    Relation result_of(const Json& query) {
        if (depth_ == limits::nesting) return {};
        ++depth_;
        Relation result = query["SET"] ? set_result(query["SET"]) : select_result(query["SELECT"]);
        --depth_;
        return result;
    }

private:
    Relation select_result(const Json& select) {
        FromClause from = from_clause(select["from"]);
        apply_filter(select["where"], from);
        Relation result{.first_table = from.empty() ? nullptr : from[0].first_table};
        bool has_star = !select["columns"];
        for (const Json& column : select["columns"]) {
            const Json& path = column["ref"];
            const Json& name = column["as"] ? column["as"] : path[path.items.size() - 1];
            has_star |= column.string() == "*";
            if (column.is_object()) result.add(name.string(), value_of(column, from));
        }
        if (!has_star) return result;
        for (const Relation& relation : from) {
            for (const std::string_view name : relation.order) result.add(name, relation.column(name));
        }
        return result;
    }

    Relation set_result(const Json& set) {
        Relation result = result_of(set["args"][0]);
        if (!equals_ignoring_case(set["op"].string(), "union")) return result;
        for (std::size_t index = 1; index < set["args"].items.size(); ++index) {
            const Relation leg = result_of(set["args"][index]);
            if (leg.order.size() != result.order.size()) continue;
            for (std::size_t place = 0; place < leg.order.size(); ++place) {
                add_sides(result.columns[result.order[place]].optional_sides,
                          leg.column(leg.order[place]).optional_sides);
            }
        }
        return result;
    }

    FromClause from_clause(const Json& from) {
        if (!from || depth_ == limits::nesting) return {};
        ++depth_;
        FromClause relations = from["join"] ? joined(from) : FromClause{item(from)};
        --depth_;
        return relations;
    }

    FromClause joined(const Json& join) {
        const std::string kind = upper(join["join"].string());
        FromClause all;
        for (const Json& argument : join["args"]) {
            FromClause side = from_clause(argument);
            if (side.empty()) continue;
            const bool is_left = &argument == join["args"].items.data();
            const bool is_optional = kind.starts_with("FULL") || kind.starts_with(is_left ? "RIGHT" : "LEFT");
            const Json* name = side[0].first_table;
            for (Relation& relation : side) {
                if (is_optional && name != nullptr) add_sides(relation.optional_sides, {name});
                all.push_back(std::move(relation));
            }
        }
        if (kind == "INNER") apply_filter(join["on"], all);
        return all;
    }

    Relation item(const Json& from) {
        const Json& name = source_name(from);
        Relation relation = name.is_string() ? named(name) : result_of(from);
        if (from["as"]) relation.alias = from["as"].string();
        return relation;
    }

    Relation named(const Json& name) {
        const Json& definition = definitions_[name.text];
        Relation relation;
        if (definition["query"] && !definition["@DataWarehouse.delta"]) {
            // Entered first, so that a view that reads itself ends here.
            if (views_.try_emplace(name.text).second) {
                Relation traced = result_of(definition["query"]);
                views_[name.text] = std::move(traced);
            }
            relation = views_[name.text];
        } else {
            relation.is_stored = true;
            for (const Json& element : definition["elements"]) relation.add(element.key, {});
        }
        relation.alias = name.text;
        relation.first_table = &name;
        return relation;
    }

    const Members& definitions_;
    std::unordered_map<std::string_view, Relation> views_;
    std::size_t depth_ = 0;
};

}  // namespace

std::vector<QueryColumn> trace_columns(const Json& query, const std::vector<std::string_view>& names,
                                       const Members& definitions) {
    const Relation result = ColumnTracer(definitions).result_of(query);
    std::vector<QueryColumn> columns;
    columns.reserve(names.size());
    for (const std::string_view name : names) columns.push_back(result.column(name));
    return columns;
}

}  // namespace loadlint::datasphere

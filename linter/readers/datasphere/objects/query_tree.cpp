#include "readers/datasphere/objects/query_tree.h"

#include "model/functions/functions.h"
#include "source/text.h"

namespace loadlint::datasphere {
namespace {

class Outliner {
public:
    QueryOutline outline;

    /// A query, or anything else that can stand after FROM.
    void add_rows(const Json& rows, bool is_in_union) {
        if (const Json& select = rows["SELECT"]) {
            add_select(select, is_in_union);
        } else if (const Json& set = rows["SET"]) {
            const bool is_union = is_in_union || equals_ignoring_case(set["op"].string(), "union");
            for (const Json& leg : set["args"]) add_rows(leg, is_union);
        } else if (rows["join"]) {
            for (const Json& side : rows["args"]) add_rows(side, is_in_union);
            add_values(rows["on"], false);
        } else if (const Json& name = source_name(rows); name.is_string()) {
            outline.sources.push_back({name.text, name.span, is_in_union});
        } else {
            outline.has_unknown_sources = true;
        }
    }

private:
    void add_select(const Json& select, bool is_in_union) {
        add_rows(select["from"], is_in_union);
        if (const Json& group = select["groupBy"]; !group.items.empty()) outline.aggregation = group.key_span;
        for (const Json& column : select["columns"]) {
            const Json& function = column["func"];
            if (function && !column["xpr"] && is_aggregate(upper(function.text))) {
                outline.aggregation = outline.aggregation.value_or(function.span);
            }
        }
        add_values(select["columns"], false);
        add_values(select["where"], true);
        add_values(select["having"], false);
    }

    void add_values(const Json& value, bool is_filter) {
        if (value["SELECT"] || value["SET"]) {
            // What a subquery sums up is one value, and no aggregation of the rows that are loaded.
            const std::optional<Span> aggregation = outline.aggregation;
            add_rows(value, false);
            outline.aggregation = aggregation;
            return;
        }
        if (is_filter) {
            outline.has_moving_filter |= value["param"].is_true() || mentions_clock(value["func"].string()) ||
                                         is_one_of(value["ref"][0].string(), {"$now", "$parameters", "CURRENT_DATE"});
        }
        for (const Json& part : value) {
            if (!part.items.empty()) add_values(part, is_filter);
        }
    }
};

}  // namespace

QueryOutline outline_of(const Json& query) {
    Outliner outliner;
    outliner.add_rows(query, false);
    return std::move(outliner.outline);
}

const Json& source_name(const Json& from) {
    const Json& first = from["ref"][0];
    // A view with parameters is `{id, args}`.
    return first.is_object() ? first["id"] : first;
}

bool mentions_clock(std::string_view text) {
    return equals_ignoring_case(text, "NOW") ||
           std::ranges::any_of(
               std::initializer_list<std::string_view>{"CURRENT_DATE", "CURRENT_TIME", "CURRENT_UTC", "NOW("},
               [&](std::string_view word) { return find_ignoring_case(text, word) != std::string_view::npos; });
}

}  // namespace loadlint::datasphere

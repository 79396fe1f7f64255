// Which columns a table value has, through `*` and table variables.
#include "analysis/flow/versions.h"
#include "analysis/zones/collect/values.h"

namespace loadlint::zones {
namespace {

class ResultSearch {
public:
    explicit ResultSearch(const RoutineContext& context) : context_(context) {}

    template <class Rows>
    ResultColumns of(const Rows& rows) {
        add(rows);
        return std::move(result_);
    }

private:
    static constexpr int most_steps = 200;

    void add_name(std::string_view name) { (result_.is_open ? result_.later_names : result_.names).push_back(name); }

    void add(const Query& query) {
        for (const OutputColumn& output : outputs_of(query)) {
            if (output.all_of == nullptr) {
                add_name(output.name);
            } else if (output.all_of->is_stored()) {
                result_.stored.push_back(output.all_of);
                result_.is_open = true;
            } else {
                add(*output.all_of->value);
            }
        }
    }

    void add(const Expr& rows) {
        if (rows.query != nullptr) return add(*rows.query);
        add_first(is_whole_variable(rows) ? context_.normal_flow().versions_read_by(rows) : Versions{});
    }

    /// All values of a table variable have the same columns.
    void add_first(const Versions& versions) {
        const auto first = std::ranges::find_if(versions, has_value);
        if (first != versions.end() && ++steps_ <= most_steps) return add(**first);
        result_.is_open = true;
    }

    void add(const Version& version) {
        if (!version.variable->columns.empty()) {
            for (const ColumnDefinition& column : version.variable->columns) add_name(column.name.text);
        } else if (const Expr* value = assigned_value(version)) {
            add(*value);
        } else {
            // What comes into a loop has the lowest node, and what goes round it may be made from itself.
            Versions earlier = context_.normal_flow().earlier(version);
            std::ranges::sort(earlier, {}, &Version::node);
            add_first(earlier);
        }
    }

    const RoutineContext& context_;
    ResultColumns result_;
    int steps_ = 0;
};

}  // namespace

ResultColumns Values::result_of(const Query& query) const {
    return ResultSearch(context_).of(query);
}

ResultColumns Values::result_of(const Expr& rows) const {
    return ResultSearch(context_).of(rows);
}

ResultColumns Values::result_of(const Version& version) const {
    return ResultSearch(context_).of(version);
}

}  // namespace loadlint::zones

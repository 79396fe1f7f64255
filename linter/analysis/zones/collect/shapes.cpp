// Which columns a table value has, through `*` and table variables.
#include "analysis/zones/collect/values.h"

namespace loadlint::zones {
namespace {

class ShapeSearch {
public:
    ShapeSearch(const ColumnResolver& columns, const Definitions& definitions)
        : columns_(columns), definitions_(definitions) {}

    template <class Rows>
    Shape of(const Rows& rows) {
        add(rows);
        return std::move(shape_);
    }

private:
    static constexpr int most_steps = 200;

    void add_name(std::string_view name) { (shape_.is_open ? shape_.later_names : shape_.names).push_back(name); }

    void add(const Query& query) {
        for (const OutputColumn& output : columns_.outputs_of(query)) {
            if (output.all_of == nullptr) {
                add_name(output.name);
            } else if (output.all_of->is_stored()) {
                shape_.stored.push_back(output.all_of);
                shape_.is_open = true;
            } else {
                add(*output.all_of->value);
            }
        }
    }

    void add(const Expr& rows) {
        if (rows.query != nullptr) return add(*rows.query);
        add(rows.variable != nullptr && rows.name.parts.size() == 1 ? definitions_.reaching(rows) : nullptr);
    }

    void add(const Definition* definition) {
        if (definition == nullptr || ++steps_ > most_steps) {
            shape_.is_open = true;
        } else if (!definition->variable->columns.empty()) {
            for (const ColumnDefinition& column : definition->variable->columns) add_name(column.name.text);
        } else if (definition->kind == Definition::Kind::assigned) {
            add(*definition->value);
        } else {
            const auto first = std::ranges::find_if(definition->merged, [](const auto* one) { return one != nullptr; });
            add(first != definition->merged.end() ? *first : definition->earlier);
        }
    }

    const ColumnResolver& columns_;
    const Definitions& definitions_;
    Shape shape_;
    int steps_ = 0;
};

}  // namespace

Shape Values::shape_of(const Query& query) const {
    return ShapeSearch(columns_, definitions_).of(query);
}

Shape Values::shape_of(const Expr& rows) const {
    return ShapeSearch(columns_, definitions_).of(rows);
}

Shape Values::shape_of(const Definition* definition) const {
    return ShapeSearch(columns_, definitions_).of(definition);
}

}  // namespace loadlint::zones

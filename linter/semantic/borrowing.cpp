#include "semantic/borrowing.h"

namespace loadlint {
namespace {

/// Views that each take `*` twice from the one before would double in width at every step.
constexpr std::size_t most_borrowed_columns = 64'000;

bool has_all_columns(const Symbol& symbol) {
    return symbol.is_complete && !symbol.traits.is_altered;
}

class Borrower {
public:
    Borrower(std::vector<Symbol>& symbols, const ResolveSource& resolve)
        : symbols_(symbols), resolve_(resolve), states_(symbols.size()) {}

    void fill_all() {
        for (Symbol& symbol : symbols_) fill_with_sources(symbol);
        for (Symbol& symbol : symbols_) {
            for (Parameter& parameter : symbol.parameters) fill(parameter, symbol);
        }
    }

private:
    enum class State : std::uint8_t { untouched, waiting, filled };

    State& state_of(const Symbol& symbol) { return states_[&symbol - symbols_.data()]; }

    /// Depth first, with a stack of its own, since views can be stacked deeper than the call stack.
    void fill_with_sources(Symbol& first) {
        if (first.borrowed.empty()) return;
        for (stack_.assign(1, &first); !stack_.empty();) {
            Symbol& view = *stack_.back();
            const State state = state_of(view);
            if (state != State::filled) resolve_sources(view);
            if (state == State::untouched && must_wait_for_sources(view)) continue;
            if (state != State::filled) fill(view);
            stack_.pop_back();
        }
    }

    void resolve_sources(const Symbol& view) {
        sources_.clear();
        const ObjectName* last_name = nullptr;
        for (const BorrowedColumns& part : view.borrowed) {
            const bool is_repeated = last_name != nullptr && *last_name == part.source;
            sources_.push_back(is_repeated ? sources_.back() : resolve_(view, part.source));
            last_name = &part.source;
        }
    }

    /// Stacks those of `sources_` that must be filled first.
    bool must_wait_for_sources(const Symbol& view) {
        state_of(view) = State::waiting;
        for (const Resolution& source : sources_) {
            for (const Symbol* each : source.definitions()) {
                if (!each->borrowed.empty() && state_of(*each) == State::untouched)
                    stack_.push_back(&symbols_[each - symbols_.data()]);
            }
        }
        return stack_.back() != &view;
    }

    void fill(Symbol& view) {
        std::vector<Column> columns;
        std::size_t own = 0;
        const auto take_own_up_to = [&](std::size_t end) {
            for (; own < std::min(end, view.columns.size()); ++own) columns.push_back(view.columns[own]);
        };
        for (std::size_t i = 0; i < sources_.size(); ++i) {
            const BorrowedColumns& part = view.borrowed[i];
            const Resolution& source = sources_[i];
            const bool is_ready = source && source->borrowed.empty();
            if (!part.column.empty()) {
                const Column* column = is_ready ? source->column(part.column) : nullptr;
                if (column != nullptr && part.position < view.columns.size())
                    view.columns[part.position].type = column->type;
                continue;
            }
            take_own_up_to(part.position);
            if (is_ready && columns.size() < most_borrowed_columns) {
                take_all(*source, view, columns);
            } else {
                view.is_complete = false;
            }
        }
        if (!columns.empty()) {
            take_own_up_to(view.columns.size());
            view.columns = std::move(columns);
        }
        view.borrowed = std::vector<BorrowedColumns>();
        state_of(view) = State::filled;
    }

    static void take_all(const Symbol& source, Symbol& view, std::vector<Column>& columns) {
        view.is_complete &= has_all_columns(source);
        view.traits.has_unknown_order |= source.traits.has_unknown_order || source.traits.gains_columns;
        for (const Column& column : source.columns) {
            if (!column.is_hidden)
                columns.push_back({.name = column.name,
                                   .span = column.span,
                                   .type = column.type,
                                   .file = source.place_of(column).file});
        }
    }

    void fill(Parameter& parameter, const Symbol& routine) {
        if (parameter.type_name.name.empty()) return;
        const Resolution type = resolve_(routine, parameter.type_name);
        if (!type || !has_all_columns(*type)) return;
        parameter.columns = type->columns;
        for (Column& column : parameter.columns) column.file = type->place_of(column).file;
    }

    std::vector<Symbol>& symbols_;
    const ResolveSource& resolve_;
    std::vector<State> states_;
    std::vector<Symbol*> stack_;
    /// One for each borrowed part of the view that is being filled.
    std::vector<Resolution> sources_;
};

}  // namespace

void fill_borrowed_columns(std::vector<Symbol>& symbols, const ResolveSource& resolve) {
    Borrower(symbols, resolve).fill_all();
}

}  // namespace loadlint

#include "analysis/flow/control_flow.h"

#include <algorithm>

#include "analysis/flow/failures.h"
#include "model/syntax/walk.h"

namespace loadlint {

/// What surrounds a statement.
struct ControlFlow::Context {
    /// The handlers that one body has declared so far.
    struct Handlers {
        std::vector<const Statement*> declared;
        const Handlers* outer = nullptr;
    };

    NodeId guard = entry;
    /// The head of the innermost loop, or the entry if there is none.
    NodeId loop = entry;
    const Handlers* handlers = nullptr;
};

ControlFlow::ControlFlow(const Routine& routine) : routine_(routine) {
    nodes_ = {{FlowNodeKind::entry}, {FlowNodeKind::exit}, {FlowNodeKind::error_exit}};
    nodes_.reserve(nodes_.size() + routine.statements.size());
    first_nodes_.reserve(routine.statements.size() + 1);
    for (const Statement* statement : routine.statements) {
        first_nodes_.push_back(size());
        add_nodes(*statement);
    }
    first_nodes_.push_back(size());
    connect(entry, connect_body(routine.body, exit, {}));
}

NodeId ControlFlow::node_of(const Expr& expr) const {
    if (expr.statement == nullptr) return entry;
    NodeId node = node_of(*expr.statement);
    if (const auto* choice = expr.statement->as<If>()) {
        const auto starts_later = std::ranges::partition_point(choice->branches, [&](const Branch& branch) {
            return branch.condition != nullptr && branch.condition->span.begin <= expr.span.begin;
        });
        node += static_cast<NodeId>(std::max<std::ptrdiff_t>(starts_later - choice->branches.begin() - 1, 0));
    }
    return node;
}

void ControlFlow::add_nodes(const Statement& statement) {
    if (const auto* choice = statement.as<If>()) {
        for (const Branch& branch : choice->branches) {
            nodes_.push_back({branch.condition != nullptr ? FlowNodeKind::test : FlowNodeKind::marker, &statement,
                              branch.condition});
        }
        if (choice->branches.empty()) nodes_.push_back({FlowNodeKind::marker, &statement});
    } else if (const auto* loop = statement.as<Loop>()) {
        nodes_.push_back({FlowNodeKind::loop_head, &statement, loop->condition});
    } else if (statement.is<Handler>()) {
        for (const FlowNodeKind kind : {FlowNodeKind::marker, FlowNodeKind::handler, FlowNodeKind::handler_end}) {
            nodes_.push_back({kind, &statement});
        }
    } else {
        nodes_.push_back({statement.is<Block>() ? FlowNodeKind::marker : FlowNodeKind::statement, &statement});
    }
}

void ControlFlow::connect(NodeId from, NodeId to, EdgeKind kind) {
    nodes_[from].successors.push_back({to, kind});
    nodes_[to].predecessors.push_back({from, kind});
}

bool ControlFlow::can_fail(const Expr* root) const {
    return any_in(root, [&](const Expr& expr) { return loadlint::can_fail(expr, routine_.language); });
}

/// Returns where the body starts.
NodeId ControlFlow::connect_body(Body body, NodeId after, Context context) {
    const Context outside = context;
    Context::Handlers handlers{.outer = context.handlers};
    context.handlers = &handlers;
    for (std::size_t i = 0; i < body.size(); ++i) {
        const Statement& statement = *body[i];
        FlowNode& node = nodes_[node_of(statement)];
        node.guard = context.guard;
        node.after = i + 1 < body.size() ? node_of(*body[i + 1]) : after;
        if (const auto* handler = statement.as<Handler>()) {
            // An error in a handler's action passes by the handlers beside it.
            connect_handler(statement, after, outside);
            // The narrow ones get the first try.
            handlers.declared.insert(handler->catches_all ? handlers.declared.end() : handlers.declared.begin(),
                                     &statement);
        } else {
            connect_statement(statement, context);
        }
    }
    return body.empty() ? after : node_of(*body.front());
}

void ControlFlow::connect_statement(const Statement& statement, const Context& context) {
    const NodeId node = node_of(statement);
    const NodeId after = nodes_[node].after;
    const bool is_in_loop = context.loop != entry;
    if (statement.is<If>()) return connect_if(statement, context);
    if (statement.is<Loop>()) return connect_loop(statement, context);
    if (statement.is<Raise>()) return connect_errors(node, EdgeKind::raise, context);
    if (const auto* block = statement.as<Block>()) return connect(node, connect_body(block->body, after, context));
    if (statement.is<Break>() && is_in_loop) return connect(node, nodes_[context.loop].after);
    if (statement.is<Continue>() && is_in_loop) return connect(node, context.loop);

    connect(node, statement.is<Return>() ? exit : after);
    if (loadlint::can_fail(statement, routine_)) connect_errors(node, EdgeKind::failure, context);
    if (!statement.is<Unknown>()) return;
    connect(node, exit, EdgeKind::unknown);
    if (!is_in_loop) return;
    connect(node, context.loop, EdgeKind::unknown);
    connect(node, nodes_[context.loop].after, EdgeKind::unknown);
}

void ControlFlow::connect_if(const Statement& statement, Context context) {
    const List<Branch> branches = statement.as<If>()->branches;
    NodeId node = node_of(statement);
    const NodeId after = nodes_[node].after;
    if (branches.empty()) connect(node, after);
    for (const Branch& branch : branches) {
        nodes_[node].guard = context.guard;
        nodes_[node].after = after;
        if (branch.condition == nullptr) return connect(node, connect_body(branch.body, after, context));
        context.guard = node;
        connect(node, connect_body(branch.body, after, context), EdgeKind::when_true);
        connect(node, &branch == &branches.back() ? after : node + 1, EdgeKind::when_false);
        if (can_fail(branch.condition)) connect_errors(node, EdgeKind::failure, context);
        ++node;
    }
}

void ControlFlow::connect_loop(const Statement& statement, Context context) {
    const Loop& loop = *statement.as<Loop>();
    const NodeId head = node_of(statement);
    context.guard = context.loop = head;
    const NodeId body = connect_body(loop.body, head, context);
    if (loop.kind == LoopKind::endless) return connect(head, body);
    connect(head, body, EdgeKind::when_true);
    connect(head, nodes_[head].after, EdgeKind::when_false);
    if (loop.kind == LoopKind::over_cursor || can_fail(loop.condition))
        connect_errors(head, EdgeKind::failure, context);
}

void ControlFlow::connect_handler(const Statement& statement, NodeId body_end, Context context) {
    const Handler& handler = *statement.as<Handler>();
    const NodeId start = action_of(statement);
    const NodeId end = start + 1;
    connect(node_of(statement), nodes_[node_of(statement)].after);
    nodes_[start].guard = context.guard;
    nodes_[end].guard = context.guard = start;
    nodes_[start].after = nodes_[end].after = body_end;
    connect(start, connect_body(handler.action, end, context));
    if (!handler.continues) connect(end, body_end);
}

void ControlFlow::connect_errors(NodeId node, EdgeKind kind, const Context& context) {
    for (const Context::Handlers* handlers = context.handlers; handlers != nullptr; handlers = handlers->outer) {
        for (const Statement* declaration : handlers->declared) {
            const Handler& handler = *declaration->as<Handler>();
            const Catch caught = catches(handler, *nodes_[node].statement);
            if (caught == Catch::never) continue;
            connect(node, action_of(*declaration), kind);
            if (handler.continues) connect(action_of(*declaration) + 1, nodes_[node].after, EdgeKind::resume);
            if (caught == Catch::always) return;
        }
    }
    connect(node, error_exit, kind);
}

}  // namespace loadlint

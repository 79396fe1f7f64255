#include "model/symbol.h"

namespace loadlint {

std::string_view noun_of(SymbolKind kind) {
    switch (kind) {
        case SymbolKind::table: return "table";
        case SymbolKind::view: return "view";
        case SymbolKind::type: return "table type";
        case SymbolKind::synonym: return "synonym";
        case SymbolKind::procedure: return "procedure";
        case SymbolKind::scalar_function:
        case SymbolKind::table_function: return "function";
        case SymbolKind::library: return "library";
        case SymbolKind::sequence: return "sequence";
        case SymbolKind::trigger: return "trigger";
        case SymbolKind::index: return "index";
        case SymbolKind::constraint: return "constraint";
        case SymbolKind::role: return "role";
        case SymbolKind::privilege: return "privilege";
        case SymbolKind::flow: return "flow";
        case SymbolKind::job: return "job";
        case SymbolKind::data_file: return "data file";
        case SymbolKind::other: break;
    }
    return "object";
}

}  // namespace loadlint

#pragma once

#include <deque>

#include "model/file_model.h"
#include "semantic/file_symbols.h"
#include "semantic/relations.h"

namespace loadlint {

/// Gives every table, column and call of a file's routines its meaning, and every expression its type. The answers,
/// which bindings.h describes, hang on the trees and last as long as this.
class Binder {
public:
    /// Without an `index`, every name is outside. Sets `file.symbols`.
    Binder(FileModel& file, const SymbolIndex* index);
    Binder(const Binder&) = delete;
    Binder& operator=(const Binder&) = delete;
    ~Binder() { file_.symbols = nullptr; }

    void bind(const Routine& routine);
    void bind_all() {
        for (const Routine& routine : file_.routines) bind(routine);
    }

private:
    FileModel& file_;
    FileSymbols symbols_;
    Relations relations_;
    std::deque<Bindings> bindings_;
};

}  // namespace loadlint

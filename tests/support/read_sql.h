#pragma once

#include <optional>
#include <string>

#include "readers/read_file.h"
#include "semantic/binder.h"

namespace loadlint::test {

/// A SQL file's model, for tests of what is built on the typed tree.
struct ReadSql {
    explicit ReadSql(std::string sql, std::string_view path = "a.sql")
        : text(std::move(sql)), file{{}, path, text, &settings} {
        read_file(file);
        binder.emplace(file, nullptr).bind_all();
    }

    std::string text;
    Settings settings;
    FileModel file;
    std::optional<Binder> binder;
};

}  // namespace loadlint::test

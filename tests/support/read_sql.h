#pragma once

#include <string>

#include "readers/read_file.h"

namespace loadlint::test {

/// A SQL file's model, for tests of what is built on the typed tree.
struct ReadSql {
    explicit ReadSql(std::string sql, std::string_view path = "a.sql")
        : text(std::move(sql)), file{{}, path, text, &settings} {
        read_file(file);
    }

    std::string text;
    Settings settings;
    FileModel file;
};

}  // namespace loadlint::test

#pragma once

#include <fmt/format.h>

#include <map>
#include <optional>
#include <string>

#include "ide/names/named_file.h"
#include "source/line_index.h"
#include "support/sandbox.h"

namespace loadlint::test {

using Texts = std::map<std::string, std::string>;
using Strings = std::vector<std::string>;

/// A project in which one file has a `^` for the cursor.
class AskedProject {
public:
    AskedProject(Texts files, const std::string& path, const std::string& text) {
        files[path] = text;
        offset = static_cast<std::uint32_t>(text.find('^'));
        files[path].erase(offset, 1);
        files.try_emplace("loadlint.toml");
        for (const auto& [name, content] : files) sandbox_.write(name, content);
        workspace_.emplace(WorkspaceOptions{.paths = {sandbox_.root()}, .jobs = 1, .uses_cache = false});
        workspace_->refresh();
        const auto found = std::ranges::find(workspace_->files(), path, &WorkspaceFile::path);
        file.emplace(*workspace_, FileId{static_cast<std::uint32_t>(found - workspace_->files().begin())});
    }
    ~AskedProject() { file.reset(); }

    Workspace& workspace() { return *workspace_; }

    /// Each as "path:line text".
    Strings shown(const std::vector<Location>& places) const {
        Strings lines;
        for (const Location place : places) {
            const std::string text = workspace_->text_of(place.file);
            lines.push_back(fmt::format("{}:{} {}", workspace_->file(place.file).path,
                                        LineIndex(text).line_of(place.span.begin), place.span.in(text)));
        }
        std::ranges::sort(lines);
        return lines;
    }

    std::optional<ide::NamedFile> file;
    std::uint32_t offset = 0;

private:
    Sandbox sandbox_;
    std::optional<Workspace> workspace_;
};

inline const Texts shop{
    {"ORDERS.hdbtable",
     "COLUMN TABLE ORDERS (\nID INTEGER,\nBUYER INTEGER NOT NULL,\n\"net Value\" DECIMAL(9, 2),\n"
     "\"GROUP\" NVARCHAR(4),\nPLACED TIMESTAMP,\nPRIMARY KEY (ID))"},
    {"BUYERS.hdbtable", "COLUMN TABLE BUYERS (\nID INTEGER,\nTOWN NVARCHAR(20))"},
    {"ALL_ORDERS.hdbview", "VIEW ALL_ORDERS AS\nSELECT * FROM ORDERS"},
    {"RECENT.hdbview", "VIEW RECENT AS\nSELECT BUYER,\nID AS NUMBER FROM ALL_ORDERS"},
    {"PLACE.hdbprocedure",
     "PROCEDURE PLACE (\nIN IV_ID INTEGER,\nOUT EV_OK BOOLEAN) AS BEGIN\n"
     "INSERT INTO ORDERS (ID, BUYER, PLACED) VALUES (:IV_ID, 1, CURRENT_UTCTIMESTAMP);\nEV_OK = TRUE;\nEND"},
    {"synonyms.sql", "CREATE SYNONYM CUSTOMERS FOR BUYERS;\nCREATE SYNONYM FAR FOR OTHER.THING;"},
};

/// The statement as a procedure's body, after some declarations.
inline std::string in_procedure(const std::string& statement) {
    return fmt::format(
        "PROCEDURE WORK (IN iv_town NVARCHAR(20)) AS BEGIN\nDECLARE lv_count INTEGER;\n"
        "lt_towns = SELECT TOWN, 1 AS RANK FROM BUYERS;\n{}\nEND",
        statement);
}

}  // namespace loadlint::test

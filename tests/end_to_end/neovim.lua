local function shown_rules()
  return table.concat(vim.tbl_map(function(item) return item.code end, vim.diagnostic.get(0)), ",")
end

local function await(rules)
  assert(vim.wait(30000, function() return shown_rules() == rules end, 10), "expected [" .. rules .. "], got [" .. shown_rules() .. "]")
end

-- Open, see the warning, edit, see it go.
vim.cmd("edit hana/LOAD_STOCK.hdbprocedure")
await("watermark-timezone-mismatch")
vim.cmd("%s/CURRENT_TIMESTAMP/CURRENT_UTCTIMESTAMP/")
await("")

-- Apply a quick fix, in a line whose bytes and UTF-16 units differ.
vim.cmd("edit! hana/STOCK_BY_GROUP.hdbview")
vim.cmd("2s#^#/* 🚚 */ #")
await("unquoted-reserved-identifier")
vim.fn.search("AS \\zsGROUP")
vim.ui.select = function(actions, _, choose) choose(actions[1], 1) end
vim.lsp.buf.code_action()
await("")
assert(vim.fn.getline(2):find('ARTICLE_GROUP AS "GROUP",', 1, true), vim.fn.getline(2))

local function await_that(holds, what)
  assert(vim.wait(30000, holds, 10), "expected " .. what .. ", at " .. vim.fn.expand("%") .. ": " .. vim.fn.getline("."))
end

-- Jump from a column to its definition in another file.
vim.cmd("edit! hana/BOOK_STOCK.hdbprocedure")
vim.fn.search("CHANGED_AT")
vim.lsp.buf.definition()
await_that(function()
  return vim.fn.expand("%:t") == "STOCK_CHANGES.hdbtable" and vim.fn.expand("<cword>") == "CHANGED_AT"
end, "the column's definition")

-- List its references from there.
await_that(function() return next(vim.lsp.buf_get_clients(0)) ~= nil end, "the server to attach")
vim.lsp.buf.references()
await_that(function() return #vim.fn.getqflist() > 0 end, "references")
local files = vim.tbl_map(function(item) return vim.fn.fnamemodify(vim.fn.bufname(item.bufnr), ":t:r") end, vim.fn.getqflist())
assert(table.concat(files, ",") == "BOOK_STOCK,LOAD_STOCK,STOCK_CHANGES", table.concat(files, ","))
vim.cmd("cclose")

-- Complete a column in a half-typed statement, as CTRL-X CTRL-O asks for it.
vim.cmd("edit! hana/BOOK_STOCK.hdbprocedure")
assert(vim.bo.omnifunc == "v:lua.vim.lsp.omnifunc", vim.bo.omnifunc)
vim.fn.append(3, "    SELECT MAX(s.qu FROM STOCK s")
vim.fn.cursor(4, 20)
local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/completion", vim.lsp.util.make_position_params(0), 30000))
vim.lsp.util.apply_text_edits({ answer.result.items[1].textEdit }, vim.fn.bufnr(), "utf-16")
assert(vim.fn.getline(4) == "    SELECT MAX(s.QUANTITY FROM STOCK s", vim.fn.getline(4))

vim.cmd("qall!")

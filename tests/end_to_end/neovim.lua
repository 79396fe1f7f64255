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

vim.cmd("qall!")

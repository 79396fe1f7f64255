-- loadlint for Neovim 0.7 and later. Copy this file to ~/.config/nvim/plugin/.
-- One server takes all files: it finds each one's project, and stays quiet on those that are none of its own.
local client

-- CTRL-X CTRL-O completes, and CTRL-] goes to a definition.
vim.api.nvim_create_autocmd("BufEnter", {
  pattern = { "*.{sql,SQL,sqlscript}", "*.hdb*" },
  command = "setlocal omnifunc=v:lua.vim.lsp.omnifunc tagfunc=v:lua.vim.lsp.tagfunc",
})

vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile" }, {
  pattern = {
    "*.{sql,SQL,sqlscript,abap,asddls,ddls,ddl,cds,acds,abapcds,atl}",
    "*.hdb*",
    "*.xsjob",
    "*.hdi*",
    "*.{json,csn,xml,dtpa,trfn,adso,calculationview,csv,tsv,txt,xls}",
    "loadlint.toml",
  },
  callback = function(event)
    local config = { name = "loadlint", cmd = { "loadlint", "lsp" }, root_dir = vim.fn.getcwd() }
    if vim.lsp.start then
      vim.lsp.start(config)
    else
      client = client or vim.lsp.start_client(config)
      vim.lsp.buf_attach_client(event.buf, client)
    end
  end,
})

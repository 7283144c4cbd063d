-- Drives `upheld lsp` as a person would, and prints what Neovim then holds. Arguments: the set-up, then the program.
local setup, program = arg[1], { arg[2], arg[3], 'lsp' }
dofile(setup)
vim.lsp.config('upheld', { cmd = program })

local function until_true(what, test)
  assert(vim.wait(60000, test, 10), 'Never saw ' .. what)
end

local function open(file)
  vim.cmd.edit(file)
  until_true('the server attach', function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
end

local function ask(method, line, character)
  local params = { textDocument = vim.lsp.util.make_text_document_params(), position = { line = line, character = character } }
  return vim.lsp.get_clients({ bufnr = 0 })[1]:request_sync(method, params, 60000, 0).result
end

local seen = {}
open('spec/main.md')
vim.api.nvim_buf_set_lines(0, -1, -1, true, { 'Größe 😀: [see](#upload.sise)' })
local last = vim.api.nvim_buf_line_count(0) - 1
until_true('a diagnostic', function() return #vim.diagnostic.get(0) > 0 end)
local found = vim.diagnostic.get(0)[1]
seen.underlined = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
seen.completed = vim.tbl_map(function(item) return item.label end, ask('textDocument/completion', last, 24).items)

vim.api.nvim_win_set_cursor(0, { last + 1, found.col })
vim.lsp.buf.code_action({ apply = true })
until_true('the quick fix', function() return #vim.diagnostic.get(0) == 0 end)
seen.fixed = vim.api.nvim_get_current_line()

open('checks/upload.size.check.ts')
seen.hover = ask('textDocument/hover', 1, 9).contents.value
vim.api.nvim_win_set_cursor(0, { 2, 9 })
vim.lsp.buf.rename('upload.limit')
until_true('the rename', function() return vim.api.nvim_get_current_line():find('upload.limit', 1, true) ~= nil end)
vim.cmd('silent wall')
io.stdout:write(vim.json.encode(seen))

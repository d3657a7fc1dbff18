-- Uses the server through Neovim's own commands, on the routes of real_editors.rs.

local function same(actual, expected)
  assert(vim.deep_equal(actual, expected), vim.inspect(actual) .. ' is not ' .. vim.inspect(expected))
end

local function eventually(look, expected)
  vim.wait(60000, function() return vim.deep_equal(look(), expected) end, 10)
  same(look(), expected)
end

--- Each finding's rule, with the text that it marks.
local function findings(buffer)
  return function()
    return vim.tbl_map(function(it)
      local text = vim.api.nvim_buf_get_text(buffer, it.lnum, it.col, it.end_lnum, it.end_col, {})[1]
      return it.code .. ' ' .. (vim.fn.strchars(text) == 1 and #text > 1 and 'one odd letter' or text)
    end, vim.diagnostic.get(buffer))
  end
end

local function popup()
  for _, window in ipairs(vim.api.nvim_list_wins()) do
    if vim.api.nvim_win_get_config(window).relative ~= '' then
      return vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false)
    end
  end
  return {}
end

local tests = {}

function tests.windows()
  local route = vim.api.nvim_get_current_buf()
  local odd = 'lookalike-character one odd letter'
  eventually(findings(route), { odd, odd })

  vim.cmd('normal! 2G$a1')
  eventually(findings(route), { odd, odd, 'unlisted-texture 81' })
  vim.cmd('normal! x')
  eventually(findings(route), { odd, odd })

  eventually(function()
    local hints = vim.lsp.inlay_hint.get({ bufnr = route })
    return #hints == 12 and hints[6].inlay_hint.label
  end, 'nr_t:')

  vim.lsp.buf.hover()
  eventually(function() return vim.list_contains(popup(), '8: dąb.bmp, 64 × 128 pixels') end, true)

  vim.lsp.buf.definition()
  eventually(function() return vim.fn.expand('%:t') .. ':' .. vim.fn.line('.') end, 'tekstury.dat:2')
  local list = vim.api.nvim_get_current_buf()
  vim.cmd('normal! A x')
  eventually(findings(list), { 'extra-fields x' })
  vim.lsp.buf.references({ includeDeclaration = false })
  eventually(function() return vim.tbl_map(function(it) return it.lnum end, vim.fn.getqflist()) end, { 2 })
  vim.cmd.cclose()
  vim.cmd.buffer(route)

  vim.lsp.buf.code_action({ context = { only = { 'source.fixAll' } }, apply = true })
  eventually(findings(route), {})
  vim.cmd('silent write')

  vim.cmd('normal! Go')
  local client = vim.lsp.get_clients({ bufnr = route })[1]
  local place = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local offers = client:request_sync('textDocument/completion', place, 60000, route).result
  vim.snippet.expand(offers[7].textEdit.newText)
  same(vim.fn.getline(3), "'z_p 0 x z pr")
  eventually(findings(route), { 'malformed-record x' })

  os.remove(vim.fn.expand('%:h') .. '/łąka.bmp')
  eventually(function() return #vim.diagnostic.get(list) end, 2)
end

function tests.dos()
  local route = vim.api.nvim_get_current_buf()
  eventually(findings(route), { 'fixed-value 0' })
  vim.cmd('normal! 2G')
  vim.lsp.buf.code_action({ filter = function(it) return vim.startswith(it.title, 'Fix fixed-value') end, apply = true })
  eventually(findings(route), {})
  vim.cmd('silent write')

  vim.cmd('silent edit tekstury.dat')
  vim.cmd('normal! A x')
  eventually(findings(vim.api.nvim_get_current_buf()), { 'extra-fields x' })
  vim.cmd('silent write')
end

local passed, failure = xpcall(tests[vim.g.test or 'windows'], debug.traceback)
io.stdout:write(passed and 'done' or failure)
vim.cmd(passed and 'qall!' or 'cquit')

-- Drives `tdgen lsp` from a real Neovim, 0.11 or later, with the set-up of docs/editors.md:
--
--   PATH=target/debug:$PATH nvim --headless --clean -l tests/editors/neovim.lua

local project = vim.fn.tempname()
vim.env.XDG_CACHE_HOME = project .. "/cache"

local function write(name, text)
  vim.fn.mkdir(vim.fs.dirname(project .. "/" .. name), "p")
  vim.fn.writefile(vim.split(text, "\n"), project .. "/" .. name)
end

write("Cargo.toml", "")
write("build.rs", 'fn main() { tdgen::Compiler::new("td/Toy.td").build().unwrap() }')
write("td/Toy.td", [[
include "tdgen/Target.td"
def ToyInstrInfo : InstrInfo;
def Toy : Target { let InstructionSet = ToyInstrInfo; }
def R0 : Register<"r0">;
def GPR : RegisterClass<"Toy", [i32], 32, (add R0)>;
include "Loads.td"]])
write("td/Loads.td", [[
def LOAD : Instruction {
  let OutOperandList = (outs GPR:$dst);
  let InOperandList = (ins GPR:$ptr);
  let Constraints = /* é */ "@earlyclobber $dst";
}]])

-- The page's own lines are run, so that they cannot go stale.
local page = vim.fs.joinpath(vim.fs.dirname(arg[0]), "../../docs/editors.md")
assert(load(table.concat(vim.fn.readfile(page), "\n"):match("```lua\n(.-)```")))()

local function wait(what, condition)
  assert(vim.wait(60000, condition, 10), "waited in vain for " .. what)
end

local function expect(found, wanted)
  assert(vim.deep_equal(found, wanted), vim.inspect(found) .. " is not " .. vim.inspect(wanted))
end

vim.cmd("filetype on")
vim.cmd.edit(project .. "/td/Loads.td")
wait("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)

vim.cmd([[4s/\$dst/$ptr/]])
wait("the diagnostic", function() return #vim.diagnostic.get(0) > 0 end)
local shown = vim.diagnostic.get(0)[1]
expect(shown.code, "earlyclobber-on-input")
expect(vim.api.nvim_buf_get_text(0, shown.lnum, shown.col, shown.end_lnum, shown.end_col, {}), { "$ptr" })

vim.cmd([[4s/\$ptr/$dst/]])
wait("the diagnostic to go", function() return #vim.diagnostic.get(0) == 0 end)

vim.fn.search("GPR", "w")
vim.lsp.buf.definition()
wait("the jump", function() return vim.fs.basename(vim.api.nvim_buf_get_name(0)) == "Toy.td" end)
expect(vim.api.nvim_win_get_cursor(0), { 5, 4 })

print("Neovim showed the mistake, its repair, and a definition\n")

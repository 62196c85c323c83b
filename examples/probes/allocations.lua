-- Lua at run time: a histogram of the sizes that the program asks malloc and new for.
warpline.probe {
  on = "call.before",
  callees = { "^malloc$", "^operator new" },
  args = { warpline.argument(1) },
  run = function(bytes)
    warpline.count(("up to %d bytes"):format(1 << math.ceil(math.log(math.max(bytes, 1), 2))))
  end,
}

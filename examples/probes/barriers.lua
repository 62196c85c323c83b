-- Two passes. The first finds the functions that wait at an OpenMP barrier, and the second puts
-- the outer loops of only those on the timeline.
local waits = {}

warpline.probe {
  on = "call.before",
  callees = { "^GOMP_barrier", "^GOMP_loop_end$", "^__kmpc_barrier" },
  action = function(call) waits[call.func] = true end,
}

warpline.pass(function()
  warpline.probe { on = "loop", depth = 1, where = function(loop) return waits[loop.func] end, range = true }
end)

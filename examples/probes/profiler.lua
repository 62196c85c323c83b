-- A function profiler: calls, total time and own time of every function.
-- warpline record --probes profiler.lua -- ./my-program
warpline.probe { on = "function", timer = "time" }

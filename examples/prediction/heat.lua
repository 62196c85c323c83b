-- Heat spreads over a square, whose rows are shared among ranks or sent to a GPU.
--   warpline predict heat.lua --hardware cluster.toml --set n=512,4096 --set ranks=1,16,256 --best ranks
local n = parameter("n", 4096)
local ranks = parameter("ranks", 16)
local steps = parameter("steps", 20)
local method = parameter("method", "cpu")

local rows = n // ranks
local old, new = array{rows + 2, n, bytes = 8}, array{rows + 2, n, bytes = 8}

local sweep = subtask("sweep", function()
  loop(1, rows, function(i)
    loop(1, n - 2, function(j)
      read(old, i - 1, j) read(old, i, j - 1) read(old, i, j + 1) read(old, i + 1, j)
      compute{add = 3, multiply = 1}
      write(new, i, j)
    end)
  end)
end)

if method == "gpu" then
  local bytes = 8 * n * n
  local kernel = {name = "sweep", bytes = 2 * bytes * steps, fp64 = 4 * n * n * steps}
  templates.offload{kernel = kernel, upload_bytes = bytes, download_bytes = bytes}
else
  templates.halo{ranks = ranks, dimensions = 1, steps = steps, bytes = 8 * n, work = sweep}
end

-- Collectives and parallel templates, made of the steps that a model can use too.

local function exchange(to, from, bytes)
  start_receive(from)
  start_send(to, bytes)
  wait()
end

-- The rank's parent in a binomial tree from rank 0, and its children, the largest subtree first.
local function family()
  local rank, ranks = place()
  local distance, children = 1, {}
  while distance < ranks and rank & distance == 0 do
    if rank + distance < ranks then table.insert(children, 1, rank + distance) end
    distance = distance * 2
  end
  return rank > 0 and rank - distance, children
end

broadcast = subtask("broadcast", function(bytes)
  local parent, children = family()
  if parent then receive(parent) end
  for _, child in ipairs(children) do send(child, bytes) end
end)

reduce = subtask("reduce", function(bytes)
  local parent, children = family()
  for index = #children, 1, -1 do receive(children[index]) end
  if parent then send(parent, bytes) end
end)

-- By recursive doubling. The ranks past a power of two go through a partner.
local function doubling(bytes)
  local rank, ranks = place()
  local power = 1
  while 2 * power <= ranks do power = 2 * power end
  if rank >= power then
    send(rank - power, bytes)
    return receive(rank - power)
  end
  if rank + power < ranks then receive(rank + power) end
  local distance = 1
  while distance < power do
    exchange(rank ~ distance, rank ~ distance, bytes)
    distance = 2 * distance
  end
  if rank + power < ranks then send(rank + power, bytes) end
end

allreduce = subtask("allreduce", doubling)
barrier = subtask("barrier", function() doubling(0) end)

allgather = subtask("allgather", function(bytes)
  local rank, ranks = place()
  for _ = 2, ranks do exchange((rank + 1) % ranks, (rank - 1) % ranks, bytes) end
end)

alltoall = subtask("alltoall", function(bytes)
  local rank, ranks = place()
  for distance = 1, ranks - 1 do exchange((rank + distance) % ranks, (rank - distance) % ranks, bytes) end
end)

templates = {}

local function nothing() end

-- A field that is false in `defaults` must be given.
local function template(name, defaults, run)
  templates[name] = subtask(name, function(given)
    if type(given) ~= "table" then error(name .. " takes a table of its fields", 0) end
    local all = {}
    for key, value in pairs(given) do
      if defaults[key] == nil then error(('%s has no "%s"'):format(name, key), 0) end
      local wanted = defaults[key] == false and "number" or type(defaults[key])
      if type(value) ~= wanted or wanted == "number" and not (value >= 0) then
        error(("%s of %s must be a %s%s"):format(key, name, wanted, wanted == "number" and " that is not negative" or ""), 0)
      end
      all[key] = value
    end
    for key, value in pairs(defaults) do
      if all[key] == nil then all[key] = value or error(("%s needs %s"):format(name, key), 0) end
    end
    run(all)
  end)
end

-- Sides as nearly equal as the prime factors allow, the longest first.
local function grid(ranks, dimensions)
  local factors, sides, factor = {}, {}, 2
  while ranks > 1 do
    if ranks % factor == 0 then ranks, factors[#factors + 1] = ranks // factor, factor else factor = factor + 1 end
  end
  for axis = 1, dimensions do sides[axis] = 1 end
  for index = #factors, 1, -1 do
    sides[dimensions] = sides[dimensions] * factors[index]
    table.sort(sides, function(one, other) return one > other end)
  end
  return sides
end

template("master_workers", {ranks = false, tasks = false, task_bytes = 0, result_bytes = 0, work = nothing}, function(t)
  parallel(t.ranks, function(rank, ranks)
    local workers = ranks - 1
    if workers == 0 then
      for task = 0, t.tasks - 1 do t.work(task) end
    elseif rank == 0 then
      for task = 0, t.tasks + workers - 1 do
        if task >= workers then receive(1 + task % workers) end
        if task < t.tasks then send(1 + task % workers, t.task_bytes) end
      end
    else
      for task = rank - 1, t.tasks - 1, workers do
        receive(0)
        t.work(task)
        send(0, t.result_bytes)
      end
    end
  end)
end)

template("halo", {ranks = false, bytes = false, dimensions = 2, steps = 1, edges = "open", work = nothing}, function(t)
  if t.edges ~= "open" and t.edges ~= "periodic" then error('edges of halo must be "open" or "periodic"', 0) end
  if t.dimensions < 1 or t.dimensions > 8 then error("dimensions of halo must be from 1 to 8", 0) end
  local sides
  parallel(t.ranks, function(rank, ranks)
    sides = sides or grid(ranks, t.dimensions)
    local neighbours, stride = {}, 1
    for _, side in ipairs(sides) do
      local at = rank // stride % side
      for other = at - 1, at + 1, 2 do
        if side > 1 and (t.edges == "periodic" or other == other % side) then
          neighbours[#neighbours + 1] = rank + (other % side - at) * stride
        end
      end
      stride = stride * side
    end
    for step = 0, t.steps - 1 do
      for _, other in ipairs(neighbours) do start_receive(other) end
      for _, other in ipairs(neighbours) do start_send(other, t.bytes) end
      wait()
      t.work(rank, step)
    end
  end)
end)

local function sweep(t, columns, count)
  return function(rank, ranks)
    local across = columns(ranks)
    local column = rank % across
    for index = 0, count - 1 do
      if column > 0 then receive(rank - 1) end
      if rank >= across then receive(rank - across) end
      t.work(rank, index)
      if column + 1 < across then send(rank + 1, t.bytes) end
      if rank + across < ranks then send(rank + across, t.bytes) end
    end
  end
end

template("pipeline", {ranks = false, items = false, bytes = 0, work = nothing}, function(t)
  parallel(t.ranks, sweep(t, function(ranks) return ranks end, t.items))
end)

template("wavefront", {ranks = false, blocks = false, bytes = 0, work = nothing}, function(t)
  local sides
  parallel(t.ranks, sweep(t, function(ranks)
    sides = sides or grid(ranks, 2)
    return sides[1]
  end, t.blocks))
end)

template("collective", {ranks = false, operation = allreduce, bytes = 0, steps = 1, work = nothing}, function(t)
  parallel(t.ranks, function(rank)
    for step = 0, t.steps - 1 do
      t.work(rank, step)
      t.operation(t.bytes)
    end
  end)
end)

template("offload", {kernel = {}, upload_bytes = 0, download_bytes = 0, chunks = 1, streams = 1}, function(t)
  if t.chunks < 1 or t.streams < 1 then error("offload needs at least one chunk and one stream", 0) end
  for chunk = 0, t.chunks - 1 do
    local part = {name = "kernel"}
    for key, value in pairs(t.kernel) do part[key] = type(value) == "number" and value / t.chunks or value end
    part.stream = chunk % t.streams
    if t.upload_bytes > 0 then upload(t.upload_bytes / t.chunks, part.stream) end
    launch(part)
    if t.download_bytes > 0 then download(t.download_bytes / t.chunks, part.stream) end
  end
  synchronize()
end)

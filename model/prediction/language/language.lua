-- The performance language: parameters, subtasks and steps. docs/models.md describes it.
local native = warpline
warpline = nil
math.randomseed(1)

local function fail(form, ...) error(form:format(...), 0) end

local function amount(value, what)
  if type(value) ~= "number" then fail("%s must be a number, and not a %s", what, type(value)) end
  if not (value >= 0 and value < 1e30) then fail("%s is %s, and cannot be negative or endless", what, value) end
  return value
end

local function whole(value, what)
  local integer = type(value) == "number" and math.tointeger(value)
  if not integer or math.abs(integer) > 1e15 then fail("%s must be a whole number up to 10^15, and not %s", what, value) end
  return integer
end

local function body(value, what)
  if type(value) ~= "function" then fail("%s needs a function", what) end
  return value
end

-- A loop's index, and sums of multiples of indices: the constant is at 0, and the factor of each loop at its depth.
local Index = {__metatable = "index", __name = "loop's index"}
local function isIndex(value) return getmetatable(value) == "index" end

local function affine(value, what)
  return isIndex(value) and value or setmetatable({[0] = whole(value, what)}, Index)
end

local function notAffine() fail("this is not affine: an index may only be added, and multiplied by a whole number") end
for _, name in ipairs{"div", "idiv", "mod", "pow", "lt", "le", "band", "bor", "bxor", "shl", "shr"} do
  Index["__" .. name] = notAffine
end

function Index.__add(one, other)
  local sum = {}
  for _, part in ipairs{affine(one, "what is added to an index"), affine(other, "what is added to an index")} do
    for depth, factor in next, part do sum[depth] = (sum[depth] or 0) + factor end
  end
  return setmetatable(sum, Index)
end

function Index.__mul(index, times)
  if not isIndex(index) then index, times = times, index end
  if isIndex(times) then notAffine() end
  local product = {}
  for depth, factor in next, index do product[depth] = whole(factor * 1.0 * whole(times, "an index's factor"), "an index's factor") end
  return setmetatable(product, Index)
end

function Index.__unm(index) return index * -1 end
function Index.__sub(one, other) return one + other * -1 end

function parameter(name, default, least, most)
  local text = native.setting(name, default)
  local value = text == nil and default or type(default) == "string" and text or tonumber(text or "")
  if text == nil and default == nil then fail("it needs --set %s=VALUE", name) end
  if value == nil then fail('%s is a number, and not "%s"', name, text) end
  if type(value) ~= "number" then return value end
  if least and value * 10 < least or most and value > most * 10 then
    native.warn(("%s = %s is far outside %s to %s, for which the model was measured."):format(name, value, least, most))
  end
  return math.tointeger(value) or value
end

function subtask(name, work)
  body(work, "subtask")
  return function(...)
    local outer = native.part(name)
    work(...)
    native.part(outer)
  end
end

function compute(operations)
  if type(operations) ~= "table" then fail("compute takes a table, such as {add = 2, multiply = 1}") end
  local names = {}
  for name in pairs(operations) do names[#names + 1] = tostring(name) end
  table.sort(names)
  for _, name in ipairs(names) do native.operations(name, amount(operations[name], "the count of " .. name)) end
end

function measured(seconds, resource) native.measured(resource or "cpu", amount(seconds, "a time") * 1e9) end

local depth = 0

local function bounds(value, sign, round)
  local all = {}
  for place, bound in ipairs(type(value) == "table" and not isIndex(value) and value or {value}) do
    all[place] = affine(type(bound) == "number" and round(bound) or bound, "a loop's bound") * sign
  end
  if #all == 0 then fail("loop takes a first and a last value, and a function") end
  return all
end

function loop(first, last, step, work)
  if work == nil then step, work = 1, step end
  body(work, "loop")
  if isIndex(step) then notAffine() end
  if whole(step, "a loop's step") == 0 then fail("a loop's step cannot be 0") end
  if depth == 12 then fail("loops nest at most 12 deep") end
  local sign = step > 0 and 1 or -1
  local round = step > 0 and math.floor or math.ceil
  local firsts, lasts = bounds(first, sign, round), bounds(last, sign, round)
  local index = setmetatable({[depth + 1] = whole(step, "")}, Index)
  if step ~= sign then
    if #firsts > 1 then fail("a loop with a step has one first value") end
    for place, bound in ipairs(lasts) do lasts[place] = bound - firsts[1] end
    index, firsts = index + firsts[1] * sign, {affine(0)}
  end
  native.loop(firsts, lasts, whole(step * sign, ""))
  depth = depth + 1
  work(index)
  depth = depth - 1
  native.close()
end

function branch(probability, taken, otherwise)
  if amount(probability, "a probability") > 1 then fail("a probability is from 0 to 1, and not %s", probability) end
  native.operations("branch", 1)
  for place, work in ipairs{body(taken, "branch"), otherwise} do
    native.branch(place == 1 and probability or 1 - probability)
    body(work, "branch")()
    native.close()
  end
end

local arrays = {}

function array(shape)
  if type(shape) ~= "table" then fail("array takes its extents and an element's size, such as {n, n, bytes = 8}") end
  local strides, bytes = {}, whole(amount(shape.bytes or 8, "an element's size"), "an element's size")
  for place = math.max(#shape, 1), 1, -1 do
    strides[place] = bytes
    bytes = whole(bytes * 1.0 * whole(amount(shape[place] or 0, "an extent"), "an extent"), "an array's size")
  end
  local handle = {}
  arrays[handle] = {strides = strides, number = native.array(bytes, shape.at and whole(shape.at, "an address"))}
  return handle
end

local function access(kind)
  return function(handle, ...)
    local known = arrays[handle] or fail("read and write take an array, and then its subscripts")
    if select("#", ...) ~= #known.strides then fail("the array has %d dimensions", #known.strides) end
    local address = affine(0)
    for place, stride in ipairs(known.strides) do address = address + affine((select(place, ...)), "a subscript") * stride end
    native.access(kind, known.number, address)
  end
end
read, write = access("load"), access("store")

local ownRank, rankCount, isParallel = 0, 1, false

function place() return ownRank, rankCount, native.computer() end

function parallel(ranks, work)
  if isParallel then fail("parallel, or a template, cannot be inside another") end
  native.phase(whole(ranks, "the number of ranks"))
  isParallel, rankCount = true, whole(ranks, "")
  for rank = 0, rankCount - 1 do
    ownRank = rank
    native.rank(rank)
    body(work, "parallel")(rank, rankCount)
  end
  native.phase(1)
  ownRank, rankCount, isParallel = 0, 1, false
end

local function peer(rank) return math.max(math.min(whole(rank, "a rank"), 0x7fffffff), -0x7fffffff) end
function start_send(to, bytes) native.send(peer(to), amount(bytes, "a message's size")) end
function start_receive(from) native.receive(peer(from)) end
function wait() native.wait() end
function send(to, bytes) start_send(to, bytes) native.wait() end
function receive(from) start_receive(from) native.wait() end

local function stream(number) return whole(amount(number or 0, "a stream"), "a stream") end
function upload(bytes, on) native.upload(stream(on), amount(bytes, "a transfer's size")) end
function download(bytes, on) native.download(stream(on), amount(bytes, "a transfer's size")) end
function synchronize() native.synchronize() end

function launch(kernel)
  if type(kernel) ~= "table" then fail("launch takes a table, such as {fp64 = 2 * n, bytes = 24 * n}") end
  for key in pairs(kernel) do
    if not (" name stream bytes fp32 fp64 seconds "):find(" " .. key .. " ", 1, true) then
      fail('a kernel has no "%s". It has name, stream, bytes, fp32, fp64 and seconds', key)
    end
  end
  local outer = kernel.name and native.part(kernel.name)
  native.launch(stream(kernel.stream), amount(kernel.bytes or 0, "bytes"), amount(kernel.fp32 or 0, "fp32"),
                amount(kernel.fp64 or 0, "fp64"), amount(kernel.seconds or 0, "seconds") * 1e9)
  if outer then native.part(outer) end
end

-- An error that was caught would leave its loops open.
pcall, xpcall = nil, nil

setmetatable(_G, {__index = function(_, name)
  fail('"%s" is unknown. A parameter is declared with: local %s = parameter("%s", VALUE)', name, name, name)
end})

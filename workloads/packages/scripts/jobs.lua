-- lua jobs.lua JOB ROUNDS [slow]
local slow = arg[3] == "slow"
local jobs = {}

local function tree(depth)
  if depth == 0 then return {} end
  return { tree(depth - 1), tree(depth - 1) }
end

function jobs.trees() tree(11) end

function jobs.sort()
  local values = {}
  for i = 1, 3000 do values[i] = i * 7919 % 3001 end
  table.sort(values, function(a, b) return a < b end)
end

function jobs.sieve()
  local crossed = {}
  for i = 1, 30000 do crossed[i] = false end
  for i = 2, 30000 do
    if not crossed[i] then
      for multiple = i * i, 30000, i do crossed[multiple] = true end
    end
  end
end

function jobs.append()
  local text, parts = "", {}
  for i = 1, 2000 do
    if slow then text = text .. "a line of the report, of middling length\n"
    else parts[i] = "a line of the report, of middling length\n" end
  end
  return text .. table.concat(parts)
end

function jobs.unique()
  local list, seen = {}, {}
  for i = 1, 800 do
    local value, found = i * 31 % 601, false
    if slow then
      for k = 1, #list do
        if list[k] == value then found = true break end
      end
    else
      found = seen[value]
    end
    if not found then list[#list + 1], seen[value] = value, true end
  end
end

function jobs.grid()
  local cells = {}
  for x = 1, 60 do
    for y = 1, 60 do cells[slow and string.format("%.2f", x + y / 64) or x + y / 64] = true end
  end
end

function jobs.print()
  for _ = 1, 3000 do io.write("one more line", "\n") end
end

local list
function jobs.walk()
  if not list then
    collectgarbage("stop")
    for i = 1, 100000 do list = { list, i } end
  end
  local node, sum = list, 0
  while node do node, sum = node[1], sum + node[2] end
end

for _ = 1, tonumber(arg[2]) do jobs[arg[1]]() end

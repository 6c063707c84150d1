-- What every stream script starts with. KEYS[1] is the stream.
local stream = KEYS[1]

local function as_table(list)
  local fields = {}
  for i = 1, #list, 2 do fields[list[i]] = list[i + 1] end
  return fields
end

-- Ids have two 64-bit parts, which Lua's numbers cannot hold, so they are compared as text.
local function is_before(a, b)
  local a_time, a_sequence = a:match('(%d+)-(%d+)')
  local b_time, b_sequence = b:match('(%d+)-(%d+)')
  local x, y = a_time, b_time
  if x == y then x, y = a_sequence, b_sequence end
  if #x ~= #y then return #x < #y end
  return x < y
end

-- What XINFO STREAM says, with the number of entries ever removed. A missing stream is an empty one.
local function describe()
  if redis.call('EXISTS', stream) == 0 then
    return {removed = 0, added = 0, last = '0-0'}
  end
  local info = as_table(redis.call('XINFO', 'STREAM', stream))
  return {
    removed = info['entries-added'] - info['length'],
    added = info['entries-added'],
    first = info['first-entry'] and info['first-entry'][1],
    last = info['last-generated-id']
  }
end

-- Whether entries after this id could have been trimmed.
local function is_behind(id, log)
  return log.removed > 0 and is_before(id, log.first or log.last)
end

local function find_group(name)
  if redis.call('EXISTS', stream) == 0 then return nil end
  for _, fields in ipairs(redis.call('XINFO', 'GROUPS', stream)) do
    local group = as_table(fields)
    if group.name == name then return group end
  end
end

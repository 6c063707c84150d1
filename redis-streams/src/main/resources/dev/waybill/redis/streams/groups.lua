-- What scripts that change groups share. They follow stream.lua.

-- A new group starts at the oldest entry, and is not owed what was trimmed before it existed.
local function create_group(name)
  if find_group(name) then return 0 end
  redis.call('XGROUP', 'CREATE', stream, name, '0', 'MKSTREAM', 'ENTRIESREAD', describe().removed)
  return 1
end

local function consumers_of(group)
  local consumers = {}
  for i, fields in ipairs(redis.call('XINFO', 'CONSUMERS', stream, group)) do
    consumers[i] = as_table(fields)
  end
  return consumers
end

local function owner_of(group, id)
  local pending = redis.call('XPENDING', stream, group, id, id, 1)[1]
  if pending then return pending[2], pending[4] end
end

-- XCLAIM forgets a pending entry that was trimmed, and tells nobody. So look before claiming.
local function is_stored(id)
  return #redis.call('XRANGE', stream, id, id) > 0
end

-- Parks an entry as if it had been idle for ever, so that the next sweep of any member takes it.
local function hand_back(group, id)
  if is_stored(id) then
    redis.call('XCLAIM', stream, group, 'waybill:released', 0, id, 'TIME', 1, 'JUSTID')
  end
end

local function pending_of(group, consumer)
  local ids = {}
  for i, pending in ipairs(redis.call('XPENDING', stream, group, '-', '+', 2147483647, consumer)) do
    ids[i] = pending[1]
  end
  return ids
end

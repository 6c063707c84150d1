-- Follows a BLMOVE, which moved the item with index ARGV[3] or nothing, and moves more, up to
-- ARGV[4] in all. A message that was handed back comes alone. With ARGV[4] = 0 it only checks the
-- session, ahead of a BLMOVE.
-- Returns the number that BLMOVE moved, the delivery count, and the items that this script moved.
-- Returns nothing if the session has ended, and only -1 if its processing list was lost.
local next_index, most = tonumber(ARGV[3]), tonumber(ARGV[4])
local session = load(token)
if not session or session.ended then
  empty(token)
  bury(token)
  return {}
end
local moved = session.base + redis.call('LLEN', held) - next_index
if moved < 0 or moved > 1 then return {-1} end

local deliveries = 1
if most > 0 and redis.call('EXISTS', marks) == 1 then
  local first = moved == 1 and redis.call('LINDEX', held, -1) or redis.call('LINDEX', topic, 0)
  local digest = first and redis.sha1hex(first)
  local counts = digest and redis.call('HGET', marks, digest)
  if counts then
    local earlier, rest = counts:match('^(%d+) (.*)')
    if rest == '' then redis.call('HDEL', marks, digest) else redis.call('HSET', marks, digest, rest) end
    deliveries, most = earlier + 1, 1
    session.counts[tostring(next_index)] = deliveries
  else
    -- The marked messages come first, so these marks are for ones that were trimmed or popped, or
    -- that another consumer's BLMOVE has just taken.
    redis.call('PEXPIRE', marks, 5000, 'NX')
  end
end

local items = most > moved and redis.call('LRANGE', topic, 0, most - moved - 1) or {}
if #items > 0 then
  redis.call('RPUSH', held, unpack(items))
  redis.call('LTRIM', topic, #items, -1)
end
session.deadline = now() + lease
save(token, session)
return {moved, deliveries, items}

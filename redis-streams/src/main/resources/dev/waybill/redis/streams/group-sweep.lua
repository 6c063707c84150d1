-- Adopts entries whose holder has been silent for the lease, without counting a delivery, and
-- removes consumers that are gone and hold nothing.
-- Returns the adopted ids, the pending ids that turned out to be trimmed, 1 if there is more,
-- and the oldest id that another consumer still holds, in a list of one or none.
local group, consumer, lease = ARGV[1], ARGV[2], tonumber(ARGV[3])

-- Reads nothing. Redis 7.0 does not count an empty blocking read as a sign of life.
redis.call('XREADGROUP', 'GROUP', group, consumer, 'STREAMS', stream, '18446744073709551615-0')

local adopted, trimmed, cursor = {}, {}, '0-0'
-- XAUTOCLAIM also names trimmed entries that a live member holds and will handle. So unless ARGV[4]
-- asks for it, it runs only when something has been idle for the lease.
local more = ARGV[4] == 'true' or #redis.call('XPENDING', stream, group, 'IDLE', lease, '-', '+', 1) > 0
while more and #adopted + #trimmed < 1000 do
  local page = redis.call('XAUTOCLAIM', stream, group, consumer, lease, cursor, 'COUNT', 1000, 'JUSTID')
  cursor = page[1]
  for _, id in ipairs(page[2]) do adopted[#adopted + 1] = id end
  for _, id in ipairs(page[3]) do trimmed[#trimmed + 1] = id end
  more = cursor ~= '0-0'
end

local oldest_of_others
for _, other in ipairs(consumers_of(group)) do
  if other.name ~= consumer and other.pending > 0 then
    local id = redis.call('XPENDING', stream, group, '-', '+', 1, other.name)[1][1]
    if not oldest_of_others or is_before(id, oldest_of_others) then oldest_of_others = id end
  end
  local gone = other.idle > lease or other.name == 'waybill:released'
  if gone and other.pending == 0 and other.name ~= consumer then
    redis.call('XGROUP', 'DELCONSUMER', stream, group, other.name)
  end
end
return {adopted, trimmed, more and 1 or 0, {oldest_of_others}}

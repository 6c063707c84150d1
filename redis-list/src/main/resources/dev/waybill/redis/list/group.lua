-- Enters the group ARGV[3] as the List's only one, or returns the name of the one that is there.
-- KEYS[2] is the registry. Another script's end follows.
redis.call('LLEN', KEYS[1]) -- fails now if the key has another type
local format, owning_group = unpack(redis.call('HMGET', KEYS[2], 'format', 'group'))
if format and format ~= '1' then
  return redis.error_reply('ERR ' .. KEYS[2] .. ' has format ' .. format ..
    ' and this Waybill reads only format 1. Upgrade it')
end
if owning_group and owning_group ~= ARGV[3] then return {owning_group, 0} end
redis.call('HSET', KEYS[2], 'format', 1, 'group', ARGV[3])
local joined = {ARGV[3], owning_group and 0 or 1}

-- Makes this member the group's reader, unless another holds a lease; then it returns nothing.
-- Otherwise: whether the group is new, its cursor, the entries up to that or -1, how many after it
-- the last reader may have handed out, and the stream's last id.
local consumer, lease, batch, may_replace = ARGV[3], ARGV[4], ARGV[5], ARGV[6] == 'true'
local holder = as_table(redis.call('HGETALL', lease_key))
if holder.format and holder.format ~= '1' then
  return redis.error_reply('ERR ' .. lease_key .. ' has format ' .. holder.format ..
    ' and this Waybill reads only format 1. Upgrade it')
end
local replaces = holder.token == token or (may_replace and holder.consumer == consumer)
if holder.token and not replaces and tonumber(holder.deadline) > now() then return {} end

local created = create_group(group_name)
local group = find_group(group_name)
if group.pending > 0 then
  return redis.error_reply("ERR the group '" .. group_name .. "' has " .. group.pending ..
    ' pending entries, which mode=cursor would never deliver. Drain them without that setting')
end
redis.call('HSET', lease_key, 'format', 1, 'token', token, 'consumer', consumer,
  'deadline', now() + lease, 'batch', batch)
local cursor = group['last-delivered-id']
local read = group['entries-read'] or (cursor == '0-0' and 0 or -1)
return {created, cursor, read, tonumber(holder.batch or 0), describe().last}

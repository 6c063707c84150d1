-- Hands back all that this consumer holds, and removes it.
local group, consumer = ARGV[1], ARGV[2]
if not find_group(group) then return 0 end
for _, id in ipairs(pending_of(group, consumer)) do hand_back(group, id) end

-- What remains was trimmed. It stays pending, so that the next member reports it.
if #pending_of(group, consumer) == 0 then
  redis.call('XGROUP', 'DELCONSUMER', stream, group, consumer)
end
return 1

-- Adds entries and stores the checkpoint ARGV[2], if ARGV[1] still owns the copy.
-- Each entry is its origin in Kafka or '', the number of words that follow, and those words.
local stream, state, index = KEYS[1], KEYS[2], KEYS[3]
if redis.call('HGET', state, 'owner') ~= ARGV[1] then return 0 end

local links, id = {}
local at = 3
while at <= #ARGV do
  local origin, last = ARGV[at], at + 1 + tonumber(ARGV[at + 1])
  id = redis.call('XADD', stream, '*', unpack(ARGV, at + 2, last))
  if origin ~= '' then links[#links + 1] = id .. ' ' .. origin end
  at = last + 1
end
redis.call('HSET', state, 'checkpoint', ARGV[2])
if #links > 0 then redis.call('XADD', index, id, 'v1', table.concat(links, '\n')) end
return 1

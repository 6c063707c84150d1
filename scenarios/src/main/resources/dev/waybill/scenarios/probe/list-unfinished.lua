-- Counts what is in a List and in its processing lists at one instant, since items move between them.
-- KEYS are the List, its registry, and a processing list's name without the session.
local count = redis.call('LLEN', KEYS[1])
for _, field in ipairs(redis.call('HKEYS', KEYS[2])) do
  local session = field:match('^session:(.*)')
  if session then count = count + redis.call('LLEN', KEYS[3] .. session) end
end
return count

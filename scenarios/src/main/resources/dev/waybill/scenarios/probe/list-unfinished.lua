-- Counts what is in a List and in its processing lists at one instant, since items move between them.
-- KEYS are the List, its registry, and a processing list's name without the session.
-- Returns the count, and the names of those lists.
local lists = {KEYS[1]}
for _, field in ipairs(redis.call('HKEYS', KEYS[2])) do
  local session = field:match('^session:(.*)')
  if session then lists[#lists + 1] = KEYS[3] .. session end
end
local count = 0
for _, list in ipairs(lists) do count = count + redis.call('LLEN', list) end
return {count, lists}

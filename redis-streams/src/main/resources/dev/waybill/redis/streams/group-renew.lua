-- Renews the ids from ARGV[3] on, and returns those that another member has taken. A bare XCLAIM
-- would steal them back.
local group, consumer = ARGV[1], ARGV[2]
local lost = {}
if not find_group(group) then return lost end
for i = 3, #ARGV do
  local id = ARGV[i]
  local owner, stored = owner_of(group, id), is_stored(id)
  if owner == consumer then
    if stored then redis.call('XCLAIM', stream, group, consumer, 0, id, 'JUSTID') end
  elseif stored then
    -- Once an entry is trimmed, this consumer has the only copy, and keeps it.
    lost[#lost + 1] = id
  end
end
return lost

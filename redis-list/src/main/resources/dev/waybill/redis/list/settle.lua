-- Acknowledges or, if ARGV[3] is 'release', hands back ranges of indexes. Their first and last
-- indexes follow in ascending pairs.
local session = load(token)
if not session or session.ended then return 0 end
local grave, length = tombstone(token), redis.call('LLEN', held)
local removed = 0

for i = #ARGV - 1, 4, -2 do
  local first = math.max(ARGV[i] - session.base, 0)
  local last = math.min(ARGV[i + 1] - session.base, length - 1)
  if first == 0 and ARGV[3] ~= 'release' then
    removed = math.max(removed, last + 1)
  else
    for offset = last, first, -1 do
      local item = ARGV[3] == 'release' and redis.call('LINDEX', held, offset)
      if item and item ~= grave then
        hand_back(item, session.counts[tostring(session.base + offset)] or 1)
      end
      redis.call('LSET', held, offset, grave)
      session.holes = true
    end
  end
end

while session.holes and redis.call('LINDEX', held, removed) == grave do removed = removed + 1 end
redis.call('LTRIM', held, removed, -1)
session.base = session.base + removed
if removed == length then session.holes = nil end
for index in pairs(session.counts) do
  if tonumber(index) < session.base then session.counts[index] = nil end
end
save(token, session)
return 1

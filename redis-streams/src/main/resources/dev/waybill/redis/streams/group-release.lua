-- Hands back those of the ids from ARGV[3] on that this consumer still holds.
local group, consumer = ARGV[1], ARGV[2]
if not find_group(group) then return 0 end
for i = 3, #ARGV do
  if owner_of(group, ARGV[i]) == consumer then hand_back(group, ARGV[i]) end
end
return 1

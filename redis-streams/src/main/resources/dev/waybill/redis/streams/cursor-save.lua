-- Moves the cursor forward to ARGV[3], up to which there have been ARGV[4] entries.
local group = is_holder() and find_group(group_name)
if group and is_before(group['last-delivered-id'], ARGV[3]) then
  redis.call('XGROUP', 'SETID', stream, group_name, ARGV[3], 'ENTRIESREAD', ARGV[4])
end
return 1

-- Makes the entry after ARGV[2] the group's next one. KEYS[2] is the group's cursor lease.
-- ARGV[3] is the first id wanted, or 'oldest' for whichever is.
local name, after, wanted = ARGV[1], ARGV[2], ARGV[3]
create_group(name)
for _, consumer in ipairs(consumers_of(name)) do
  redis.call('XGROUP', 'DELCONSUMER', stream, name, consumer.name)
end
redis.call('DEL', KEYS[2])

-- An unknown count of -1 before the first entry makes the next read report a possible gap.
local log, read = describe(), -1
if not is_before(after, log.last) then
  after, read = log.last, log.added
elseif wanted == 'oldest' or wanted == log.first or (log.removed == 0 and is_before(after, log.first)) then
  read = log.removed
end
return redis.call('XGROUP', 'SETID', stream, name, after, 'ENTRIESREAD', read)

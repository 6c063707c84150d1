-- Sets a group after an id, with nothing pending. The hash KEYS[2] remembers the move, since
-- repeating it once the consumers are back would rewind them.
local stream, moves = KEYS[1], KEYS[2]
local group, move, after, read = unpack(ARGV)
if redis.call('HGET', moves, group) == move then return 0 end

redis.pcall('XGROUP', 'CREATE', stream, group, after)
redis.call('XGROUP', 'SETID', stream, group, after, 'ENTRIESREAD', read)
-- What was pending has been handled on Kafka, or now lies ahead of the group.
for _, consumer in ipairs(redis.call('XINFO', 'CONSUMERS', stream, group)) do
  redis.call('XGROUP', 'DELCONSUMER', stream, group, consumer[2])
end
return redis.call('HSET', moves, group, move)

-- Creates the group if need be. Returns whether it did, and the ids pending under this name.
local group, consumer = ARGV[1], ARGV[2]
local created = create_group(group)
redis.call('XGROUP', 'CREATECONSUMER', stream, group, consumer)
return {created, pending_of(group, consumer)}

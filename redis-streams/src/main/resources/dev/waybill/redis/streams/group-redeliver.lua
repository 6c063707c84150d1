-- Counts one more delivery of an adopted entry, and returns the count and the entry.
-- Returns nothing if it is no longer this consumer's, and only the count if it was trimmed.
local group, consumer, id = ARGV[1], ARGV[2], ARGV[3]
local owner, deliveries = owner_of(group, id)
if owner ~= consumer then return {} end
return {deliveries + 1, redis.call('XCLAIM', stream, group, consumer, 0, id)[1]}

-- Moves up to ARGV[1] messages from the list KEYS[1] to the processing list KEYS[2].
local batch = redis.call('LPOP', KEYS[1], ARGV[1])
if not batch then
  return {}
end
redis.call('RPUSH', KEYS[2], unpack(batch))
return batch

-- Removes the stream and its groups' cursor leases. KEYS[2] lacks only a group's name.
if redis.call('EXISTS', stream) == 0 then return 0 end
for _, group in ipairs(redis.call('XINFO', 'GROUPS', stream)) do
  redis.call('UNLINK', KEYS[2] .. as_table(group).name)
end
return redis.call('UNLINK', stream)

-- Removes the List and all that is kept beside it. KEYS[4] lacks only a session's token.
redis.call('LLEN', topic) -- fails now if the key has another type
for _, field in ipairs(redis.call('HKEYS', registry)) do
  local owner = field:match('^session:(.*)')
  if owner then redis.call('UNLINK', held .. owner) end
end
return redis.call('UNLINK', topic, registry, marks)

-- Hands back all that this session holds, and removes it.
empty(token, load(token))
return redis.call('HDEL', registry, 'session:' .. token)

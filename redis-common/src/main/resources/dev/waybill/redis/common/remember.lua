-- A bare SET is refused when memory is full, and the consumer could then not drain the backlog.
-- The value is the format's version.
return redis.call('SET', KEYS[1], 1, 'PX', ARGV[1])

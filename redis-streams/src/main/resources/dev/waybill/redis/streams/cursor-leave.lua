-- Gives up the lease. ARGV[3] entries after the cursor were handed out, and will be again.
if not is_holder() then return 0 end
if ARGV[3] == '0' then return redis.call('DEL', lease_key) end
return redis.call('HSET', lease_key, 'deadline', 0, 'batch', ARGV[3])

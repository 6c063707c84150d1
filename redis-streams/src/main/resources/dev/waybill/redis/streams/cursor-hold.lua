-- Renews the lease, or returns nothing if it or the group is gone. extent.lua follows.
if not is_holder() or not find_group(group_name) then return {} end
redis.call('HSET', lease_key, 'deadline', now() + ARGV[3])

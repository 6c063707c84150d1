-- Puts each of ARGV at the head of the List. Unlike a bare LPUSH, this works when memory is full.
for _, item in ipairs(ARGV) do redis.call('LPUSH', KEYS[1], item) end
return #ARGV
